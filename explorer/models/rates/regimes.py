"""The six learning problems whose rates fill in Ben-David and Urner's Table 1."""

from dataclasses import dataclass, replace
from fractions import Fraction

from explorer.models.experiment import Experiment, make_experiment
from explorer.models.parameters import DELTA, DIMENSION, Parameter, unit_fractions
from explorer.models.rates.noise import NOISE, margin_and_mass

EPSILONS = unit_fractions(16, 32, 64, 128)[::-1]
DIMENSIONS = (8, 16, 32, 64)
"""Multiples of 4: a run fails beyond a quarter of the points, and other d would add a sawtooth."""

RATE_DIMENSION = replace(
    DIMENSION,
    label="Dimension d",
    help="The VC dimension for the curves against 1/ε.",
    high=64,
    stops=(1, 2, 4, 8, 12, 16, 24, 32, 48, 64),
)
RATE_EPSILON = Parameter(
    "epsilon",
    "Accuracy ε",
    "The accuracy for the curves against d.",
    low=EPSILONS[-1],
    high=EPSILONS[0],
    default=EPSILONS[0],
    stops=EPSILONS[::-1],
)
RATE_DELTA = replace(
    DELTA,
    high=Fraction(1, 4),
    open_high=False,
    default=Fraction(1, 4),
    stops=unit_fractions(10**6, 10**4, 1000, 100, 32, 20, 10, 4),
)
SETTINGS = (RATE_DIMENSION, RATE_EPSILON, RATE_DELTA, NOISE)

_NOISE_SLACK = 1e-5


@dataclass(frozen=True)
class Settings:
    d: int
    epsilon: Fraction
    delta: Fraction
    noise: Fraction

    @classmethod
    def read(cls, d: object, epsilon: object, delta: object, a: object) -> "Settings":
        return cls(
            RATE_DIMENSION.read_whole(d),
            RATE_EPSILON.read(epsilon),
            RATE_DELTA.read(delta),
            NOISE.read(a),
        )


@dataclass(frozen=True)
class Regime:
    id: str
    title: str
    construction: str
    learner: str
    exponent: int | None
    """Of 1/ε, in theory. None where it is 1 + a."""

    def expected(self, noise: Fraction) -> Fraction:
        return 1 + noise if self.exponent is None else Fraction(self.exponent)

    def experiment(self, d: int, epsilon: Fraction, noise: Fraction) -> Experiment:
        given: dict[str, object] = {"d": d}
        if self.construction == "noisy-cube":
            walked = margin_and_mass(epsilon, self.expected(noise) - 1, _NOISE_SLACK)
            given["margin"], given["mass"] = walked
        elif self.construction == "rare-points":
            given["mass"] = 4 * epsilon
        else:
            given["epsilon"] = epsilon
        return make_experiment(self.construction, given, learner=self.learner)


REGIMES = {
    regime.id: regime
    for regime in (
        Regime("realizable", "Realizable", "noisy-cube", "erm", 1),
        Regime("tsybakov", "Tsybakov", "noisy-cube", "erm", None),
        Regime("agnostic", "Agnostic", "noisy-cube", "erm", 2),
        Regime("blocks", "Hidden majority", "blocks", "memorise-majority", 2),
        Regime("memorise", "Memorising", "rare-points", "memorise", 1),
        Regime("proper", "Proper on pairs", "pairs", "erm", 2),
    )
}

"""A round of "you are the learner": a hidden member, its sample, and two guesses to score."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.coin_family import CoinFamily
from explorer.models.construction import Construction
from explorer.models.constructions.registry import theory_of
from explorer.models.experiment import Experiment
from explorer.models.hiding import HidingFamily
from explorer.models.learners import LEARNERS
from explorer.models.samples import CellSamples, Classifiers
from explorer.models.signs import as_bools
from explorer.models.simulation import Run, Simulation
from explorer.models.streams import Stream, coins_for, uniforms

MOST_GUESSES = 10
"""The posterior makes any further choices for both players."""
UNDECIDED = "?"
_MOST_PICKS, _DECOYS = 3, 3
_OWN_SEEDS = 2**64
"""Beyond any seed that a user can give, so no other tab shows a round's truth."""


def has_game(family: Construction) -> bool:
    """The opponent is the posterior, so its chances must be known."""
    nothing = np.zeros(1, dtype=np.int64)
    theory = theory_of(family)
    known = theory.chances_of_plus(nothing, nothing), theory.chances_of_hiding(nothing, nothing)
    return any(each is not None for each in known)


def guesses_needed(family: Construction) -> int:
    if isinstance(family, HidingFamily):
        return min(MOST_GUESSES, family.sites - max(0, family.hidden_points - _MOST_PICKS))
    return min(MOST_GUESSES, max(1, family.hidden_signs))


@dataclass(frozen=True, eq=False)
class Round:
    """A choice is a sign. Where labels are fixed, it is the label for the points not seen."""

    family: Construction
    run: Run
    learned: Classifiers
    """The posterior's output on this run."""

    @property
    def truth(self) -> Bools:
        """The right choices. Empty where nothing is hidden."""
        return np.asarray(self.run.truths[0])

    @property
    def left_to_posterior(self) -> int:
        return max(0, self.family.hidden_signs - MOST_GUESSES)

    @property
    def excess_range(self) -> tuple[int, int]:
        """Of any guess, in steps."""
        return self.family.excess_range

    def chosen(self, guess: str, index: int, sign: str) -> str:
        return guess[:index] + sign + guess[index + 1 :]

    def still_to_choose(self, guess: str) -> int:
        return guess.count(UNDECIDED)

    @property
    def evidence(self) -> tuple[Ints, Ints]:
        """Counts for + and − at each choice: votes, or distinct points if labels are fixed."""
        samples = self.run.samples
        if isinstance(samples, CellSamples):
            return samples.distinct_positives[0], samples.distinct_negatives[0]
        assert isinstance(self.family, CoinFamily)
        plus, minus = self.family.votes(samples)
        return plus[0], minus[0]

    @property
    def posterior_choices(self) -> Bools:
        return self.learned.labels[0, :: self.family.sites // max(1, self.family.hidden_signs)]

    @property
    def chances(self) -> Floats:
        """The chance that + is right, given the sample. NaN in a block with no unseen cell."""
        chances = theory_of(self.family).chances_of_plus(*self.evidence)
        assert chances is not None
        return chances

    def choices(self, guess: str) -> Bools:
        return np.concatenate([as_bools(guess), self.posterior_choices[len(guess) :]])

    def score(self, guess: str = "") -> int:
        """The excess error in steps. The empty guess is the posterior's."""
        labels = self.choices(guess)[None]
        if isinstance(self.family, CoinFamily):
            labels = self.family.hypotheses(labels).labels
        learned = replace(self.learned, labels=labels)
        return int(self.family.score(self.run.truths, self.run.samples, learned)[0])

    def regret(self, guess: str) -> float | None:
        """How much more excess than the posterior the guess should expect, given the sample."""
        family = self.family
        if (steps := theory_of(family).stakes(*self.evidence)) is None:
            return None
        stakes = np.abs(2 * np.nan_to_num(self.chances, nan=0.5) - 1) * float(family.unit) * steps
        return float(stakes[self.choices(guess) != self.posterior_choices].sum())


@dataclass(frozen=True, eq=False)
class SeekingRound(Round):
    """Where points hide, the player picks some from a short list. A choice is a point's label.

    The posterior's other picks stand, so the answer is always a hypothesis.
    """

    family: HidingFamily
    coins: Floats

    @property
    def picks(self) -> int:
        return min(_MOST_PICKS, self.family.hidden_points)

    @property
    def left_to_posterior(self) -> int:
        return self.family.hidden_points - self.picks

    @property
    def excess_range(self) -> tuple[int, int]:
        return 0, self.family.possible_mistakes * self.family.steps_per_mistake

    @cached_property
    def points(self) -> Ints:
        """Some of the posterior's picks, their likeliest rivals, and a few others at random."""
        shuffled = np.argsort(self.coins)
        is_picked = self.learned.labels[0, shuffled] == self.family.hidden_label
        rest, wanted = shuffled[~is_picked], guesses_needed(self.family) - self.picks
        decoys = max(0, min(_DECOYS, wanted - _DECOYS))
        others = rest[: len(rest) - decoys]
        rivals = others[np.argsort(-self._all_chances[others], kind="stable")]
        listed = shuffled[is_picked][: self.picks], rivals[: wanted - decoys], rest[len(rivals) :]
        return np.sort(np.concatenate(listed))

    @cached_property
    def _all_chances(self) -> Floats:
        samples = self.run.samples
        found = theory_of(self.family).chances_of_hiding(samples.positives[0], samples.negatives[0])
        assert found is not None
        return found

    @property
    def truth(self) -> Bools:
        return np.asarray(self.run.truths[0, self.points] == self.family.hidden_label)

    @property
    def evidence(self) -> tuple[Ints, Ints]:
        samples = self.run.samples
        return samples.positives[0, self.points], samples.negatives[0, self.points]

    @property
    def posterior_choices(self) -> Bools:
        return np.asarray(self.learned.labels[0, self.points])

    @property
    def chances(self) -> Floats:
        """That each point is a hidden one, given the sample."""
        return self._all_chances[self.points]

    def chosen(self, guess: str, index: int, sign: str) -> str:
        """Pick a point, or put it back. One pick too many takes the place of the leftmost."""
        pick, other = "+-" if self.family.hidden_label else "-+"
        picked = [at for at, each in enumerate(guess) if each == pick]
        if index in picked:
            picked.remove(index)
        else:
            picked = [*picked, index][-self.picks :]
        rest = other if len(picked) == self.picks else UNDECIDED
        return "".join(pick if at in picked else rest for at in range(len(guess)))

    def still_to_choose(self, guess: str) -> int:
        return self.picks - guess.count("+" if self.family.hidden_label else "-")

    def score(self, guess: str = "") -> int:
        labels = self.learned.labels.copy()
        labels[0, self.points] = self.choices(guess)
        return int(self.family.score(self.run.truths, self.run.samples, Classifiers(labels))[0])

    def regret(self, guess: str) -> float:
        yours, theirs = (
            np.sort(self.chances[self.choices(each) == self.family.hidden_label]).sum()
            for each in (guess, "")
        )
        return float((theirs - yours) * self.family.steps_per_mistake * float(self.family.unit))


@lru_cache(maxsize=4)
def deal(family: Construction, m: int, seed: int, number: int) -> Round:
    experiment, seed = Experiment(family, m, LEARNERS["posterior"]), seed + _OWN_SEEDS
    run = Simulation(experiment, seed).run(number)
    coins = coins_for(seed, number, 1, family.sites)
    learned = experiment.learner.learn(run.samples, experiment.setting, coins)
    if isinstance(family, HidingFamily):
        return SeekingRound(
            family, run, learned, uniforms(seed, Stream.LAYOUT, number, family.sites)
        )
    return Round(family, run, learned)

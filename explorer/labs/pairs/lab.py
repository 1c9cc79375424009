"""Proper and improper."""

from explorer.labs.base import Statement
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.parts import SignTerms
from explorer.labs.experiment.pictures.posterior import PosteriorTerms, posterior_picture
from explorer.labs.experiment.pictures.probabilities import ProbabilityTerms, label_probabilities
from explorer.labs.experiment.shown import Shown
from explorer.labs.pairs.race import pair_race
from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.models.constructions.pairs.model import Pairs
from explorer.models.posterior import chance_of_plus

_WORDS = ProbabilityTerms(
    title="Weights within each pair",
    true="left point's share of its pair",
    seen="its share",
    axis="Left share",
    share="the left point's share of a pair's examples",
    thing="pair",
    letter="pair",
    signs=("Left heavy", "Right heavy"),
)
_TERMS = PosteriorTerms(
    stalks="the chance that a pair's left point is the heavier, given the sample",
    event="left",
    rows="Arrows point to the heavier.",
    things="pairs",
    letter="pair",
    outcomes=_WORDS.signs,
    alphabet=Alphabet.SIDES,
)


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    pairs = shown.setting.construction
    assert isinstance(pairs, Pairs)
    left, right = pairs.votes(shown.samples)
    chances = chance_of_plus((left - right)[0], pairs.margin)
    decisions = pairs.majority_signs(shown.samples, shown.setting.ties, shown.coins)[0]
    return (
        pair_race(shown, pairs),
        label_probabilities(shown, "ε", _WORDS),
        posterior_picture(shown, _TERMS, chances, decisions, None),
    )


LAB = ExperimentLab(
    id="pairs",
    construction="pairs",
    manual="labs.md#proper-and-improper",
    title="Proper and improper",
    question="Can staying inside the class be the slow way to learn?",
    statement=Statement(
        "For fixed labels, at most d ones and δ < 1/32, proper learners need",
        r"m = \Omega(d/\varepsilon^2), \ \mathrm{but\ memorising}\ O(d/\varepsilon)",
        "on the order of d/ε² examples in the worst case, but memorising only on the order of d/ε",
        "Ben-David and Urner, Theorems 6, 9",
    ),
    pictures=_pictures,
    sign_terms=SignTerms(
        meaning="+ is left heavy",
        task="You have room for one point of each pair. Guess which is the heavy one.",
        letter="P",
        chance="P(left heavy)",
        truth="Heavy one",
        alphabet=Alphabet.SIDES,
        choices=("left", "right"),
    ),
    rivals=("balanced", "memorise"),
)

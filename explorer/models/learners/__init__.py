"""The registry of learners."""

from explorer.models.constructions.base import Construction
from explorer.models.errors import InputError, quoted
from explorer.models.learners.base import Learner
from explorer.models.learners.blind import Always, AlwaysNegative, AlwaysPositive, Coin
from explorer.models.learners.erm import Erm
from explorer.models.learners.memorisers import Memorise, MemoriseMajority
from explorer.models.learners.posterior import Posterior
from explorer.models.learners.voting import Balanced, OneExample
from explorer.models.signs import read_signs

LEARNERS: dict[str, Learner] = {
    learner.id: learner
    for learner in (
        Erm(),
        Posterior(),
        Memorise(),
        MemoriseMajority(),
        Balanced(),
        OneExample(),
        Coin(),
        AlwaysPositive(),
        AlwaysNegative(),
        Always(),
    )
}


def make_learner(name: str, construction: Construction) -> Learner:
    if name.startswith("always:"):
        signs = name.removeprefix("always:")
        if construction.hidden_signs == 0:
            return Always()  # It objects to this construction, and says why.
        return Always(read_signs(signs, construction.hidden_signs, "SIGNS in always:SIGNS"))
    if name not in LEARNERS:
        raise InputError(f"There is no learner {quoted(name)}. Choose from {', '.join(LEARNERS)}.")
    return LEARNERS[name]

"""Exact laws of the excess error, chosen by what the learner declares."""

from explorer.models.constructions.base import CoinFamily, Construction
from explorer.models.declarations import FixedSigns, MajorityVote, OneVote, RandomSigns
from explorer.models.errors import NoExactLaw
from explorer.models.experiment import Experiment
from explorer.models.laws import signs
from explorer.models.laws.law import Checkpoint, Law
from explorer.models.laws.majority import mean_majority_error
from explorer.models.setting import Ties


def exact_law(experiment: Experiment, checkpoint: Checkpoint = lambda: None) -> Law:
    """Raises NoExactLaw, with the reason, where there is none or it is out of reach."""
    match experiment.learner.declare(experiment.setting):
        case MajorityVote():
            return signs.majority_vote_law(experiment)
        case OneVote():
            return signs.one_vote_law(experiment)
        case FixedSigns(fixed):
            return signs.fixed_signs_law(experiment, fixed)
        case RandomSigns():
            return signs.random_signs_law(experiment)
    raise NoExactLaw(f"{experiment.learner.id} does not declare how it decides.")


def floor(construction: Construction, m: int, checkpoint: Checkpoint = lambda: None) -> float:
    """The least mean excess error that a learner can have, averaged over the family."""
    assert isinstance(construction, CoinFamily)
    error = mean_majority_error(
        m, construction.mass / construction.hidden_signs, construction.margin
    )
    return float(2 * construction.margin * construction.mass) * error


def depends_on_truth(experiment: Experiment) -> bool:
    """Whether the law could tell one member from another."""
    declaration = experiment.learner.declare(experiment.setting)
    if isinstance(declaration, RandomSigns):
        return False
    return not (experiment.ties is Ties.COIN and isinstance(declaration, MajorityVote | OneVote))

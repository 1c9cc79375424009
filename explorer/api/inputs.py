"""From what a caller gives, be it ids, files, objects or functions, to the models' own terms."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from explorer.api.numbers import as_typed
from explorer.models.constructions import make_construction
from explorer.models.constructions.base import Construction
from explorer.models.experiment import Experiment, read_threshold, read_truth
from explorer.models.learners import make_learner
from explorer.models.learners.base import Learner
from explorer.models.parameters import EXAMPLES
from explorer.models.setting import Ties


def experiment_of(
    construction: object,
    parameters: Mapping[str, object],
    m: object = None,
    learner: object = "erm",
    ties: str = "coin",
    truth: object = None,
    patience: object = None,
) -> Experiment:
    family = construction_of(construction, parameters)
    return Experiment(
        family,
        family.default_examples if m is None else EXAMPLES.read_whole(as_typed(m)),
        learner_of(learner, family, patience),
        Ties.read(ties),
        None if truth is None else read_truth(str(truth), family),
    )


def construction_of(given: object, parameters: Mapping[str, object]) -> Construction:
    if isinstance(given, Construction) and not parameters:
        return given
    return make_construction(
        str(given), {name: as_typed(each) for name, each in parameters.items()}
    )


def learner_of(given: object, construction: Construction, patience: object = None) -> Learner:
    if isinstance(given, Learner):
        return given
    if isinstance(given, str) and ".py:" not in given:
        return make_learner(given, construction)
    from explorer.models.own.authoring import as_learner
    from explorer.models.own.loading import load_learner

    own = load_learner(given) if isinstance(given, str) else as_learner(given)
    return own if patience is None else replace(own, patience=float(str(patience)))


def threshold_of(given: object, construction: Construction) -> Fraction:
    threshold = read_threshold(as_typed(given))
    return construction.default_threshold if threshold is None else threshold

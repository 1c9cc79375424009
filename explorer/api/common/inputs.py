"""From what a caller gives, be it ids, files, objects or functions, to the models' own terms."""

import difflib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from explorer.api.common import objects
from explorer.api.common.caller import spelt
from explorer.api.common.numbers import as_typed
from explorer.api.common.objects import construction_of
from explorer.models.construction import Construction
from explorer.models.constructions.registry import CONSTRUCTIONS
from explorer.models.errors import InputError, quoted
from explorer.models.experiment import Experiment, read_threshold, read_truth
from explorer.models.learners.base import Learner
from explorer.models.own.learner import OwnLearner
from explorer.models.parameters import EXAMPLES, Parameter
from explorer.models.ties import Ties
from explorer.worker.learners.prints import show_prints_again

Truth: TypeAlias = str | Iterable[float]

_A_DAY = 86_400
_MOST_ITEMS = 100_000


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
        None if truth is None else read_truth(signs_of(truth), family),
    )


def learner_of(given: object, construction: Construction, patience: object = None) -> Learner:
    learner = objects.rule_of(given, construction)
    show_prints_again()
    if patience is not None:
        allowed = Parameter(spelt("patience"), "", "", low=0, high=_A_DAY, open_low=True)
        seconds = float(allowed.read(as_typed(patience)))
        if isinstance(learner, OwnLearner):
            learner = replace(learner, patience=seconds)
    return learner


def signs_of(given: object) -> str:
    """A truth as text, from text or from booleans, 0 and 1, or −1 and +1."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        return str(given)
    items = list(given)
    if all(isinstance(each, str) for each in items):
        return "".join(items)
    if not is_one_truth(items) or not any(set(items) <= {1, low} for low in (0, -1)):
        raise InputError(
            f"truth cannot be {quoted(given)}. Give signs such as '++-', booleans, or −1 and +1."
        )
    return "".join("+" if each == 1 else "-" for each in items)


def is_one_truth(items: Iterable[object]) -> bool:
    return all(isinstance(each, Real | np.bool_) for each in items)


def threshold_of(given: object, construction: Construction) -> Fraction:
    threshold = read_threshold(as_typed(given))
    return construction.default_threshold if threshold is None else threshold


def seconds_of(given: object) -> float:
    return float(Parameter(spelt("seconds"), "", "", low=0, high=_A_DAY).read(as_typed(given)))


def several(given: object) -> list[Any]:
    """Read an argument that may be one item or many. A text or an estimator is one item."""
    is_many = isinstance(given, Iterable) and not (isinstance(given, str) or hasattr(given, "fit"))
    items = list(islice(given, _MOST_ITEMS + 1)) if is_many else [given]  # type: ignore[call-overload]
    if len(items) > _MOST_ITEMS:
        raise InputError(f"{quoted(given)} is too long. A list may have {_MOST_ITEMS:,} items.")
    return items


def refuse_unknown_keywords(
    verb: Callable[..., object], construction: object, parameters: Mapping[str, object]
) -> None:
    """A misspelt keyword of a verb arrives among the construction's parameters."""
    kind = CONSTRUCTIONS.get(str(getattr(construction, "id", construction)))
    if kind is None:
        return
    names = [*(each.name for each in kind.parameters), *kind.table_names]
    keywords = list(verb.__kwdefaults__ or ())
    for name in objects.without_underscores(parameters):
        if name not in names:
            close = difflib.get_close_matches(name.lower(), names + keywords, n=1)
            raise InputError(
                f"{quoted(name)} is neither a keyword of {verb.__name__} nor a parameter of "
                f"{kind.id}. {f'Did you mean {close[0]}? ' if close else ''}"
                f"{kind.id} has {', '.join(names)}. The keywords are {', '.join(keywords)}."
            )

"""`check_learner`, for a learner in any form that the verbs take."""

from __future__ import annotations

from collections.abc import Iterable

from explorer.api.inputs import construction_of, learner_of
from explorer.api.numbers import Number
from explorer.api.objects import LearnerLike
from explorer.models.own import contract
from explorer.models.own.contract import LearnerCheck


def check_learner(
    learner: LearnerLike,
    constructions: str | Iterable[str] | None = None,
    *,
    patience: Number | None = None,
) -> LearnerCheck:
    """Try a learner on a small case of each construction, or of those named by their ids.

    It must return one label a point, also for an empty sample; give the same labels in a new
    process, and in another order of runs; and not beat the floor, where that binds it.
    """
    chosen = learner_of(learner, construction_of("assouad", {}), patience)
    return contract.check_learner(chosen, constructions)

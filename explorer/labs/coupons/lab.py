"""The logarithm that proper learners pay, and votes do not."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import cast

from explorer.labs.base import Statement
from explorer.labs.coupons.zero_rows import learners_rows, voters_rows
from explorer.labs.experiment.adversary.state import AdversaryState
from explorer.labs.experiment.lab import ExperimentLab
from explorer.labs.experiment.parts import SignTerms
from explorer.labs.experiment.quantities.runs import about_the_run
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.axis import linear, logarithmic
from explorer.labs.pictures.chart import RIVALS, Chart, Series, present
from explorer.labs.pictures.picture import Alphabet, Picture
from explorer.labs.pictures.table import Basis
from explorer.labs.quantity import UNKNOWN, Quantities, computed, plain
from explorer.labs.wording import amount, amount_interval
from explorer.models.constructions.coupons.model import FIRST_FIT_VOTERS, Coupons
from explorer.models.constructions.coupons.race import (
    LEAST_DELTA,
    MOST_ONES,
    Need,
    can_simulate,
    need_of,
    race,
)
from explorer.models.constructions.coupons.theory import is_vote
from explorer.models.constructions.coupons.votes import VOTES
from explorer.models.laws.distinct import never_drawn
from explorer.models.learners import LEARNERS
from explorer.models.learners.base import Learner
from explorer.models.numbers import write_number
from explorer.models.outcome import Measure
from explorer.worker.jobs import Monitor, as_job

_NAMES = {"erm": "ERM", "majority-of-three": "Three", "hanneke": "Hanneke", "bagging": "Bagging"}
_NEEDS_KEPT = 512
_needs: dict[tuple[Coupons, Learner, Fraction], Need | None] = {}
"""The chart takes seconds, and the scenes of a lecture and their live numbers all share it."""


def _need(family: Coupons, learner: Learner, delta: Fraction, monitor: Monitor) -> Need | None:
    if (need := _needs.get(key := (family, learner, delta))) is None:
        need = need_of(*key, monitor)
        if len(_needs) >= _NEEDS_KEPT:
            _needs.clear()
        _needs[key] = need
    return need


@as_job
def _race_job(d: int, delta: Fraction, monitor: Monitor) -> tuple[Need | None, ...]:
    found: tuple[Need | None, ...] = ()
    for family, learner in race(d, delta):
        found += (_need(family, learner, delta, monitor),)
        monitor.publish(found)
    return found


def _family(scene: ExperimentScene) -> Coupons:
    assert isinstance(scene.experiment.construction, Coupons)
    return scene.experiment.construction


def _pictures(shown: Shown) -> tuple[Picture, Picture, Picture]:
    family = shown.setting.construction
    assert isinstance(family, Coupons)
    return learners_rows(shown, family), voters_rows(shown, family), _race_chart(shown, family)


def _race_chart(shown: Shown, family: Coupons) -> Chart:
    delta, found = shown.context.delta, cast(Sequence[Need | None], shown.context.slow_curve or ())
    entries = list(race(family.hidden_points, delta))
    needs, series = [each for each in found if each], []
    for (name, label), style in zip(_NAMES.items(), RIVALS, strict=False):
        own = {float(1 / each.accuracy): each for each in needs if each.learner == name}
        series.append(
            Series(
                LEARNERS[name].title,
                Basis.SIMULATED if name in VOTES else Basis.EXACT,
                style,
                [(x, each.each) for x, each in own.items()],
                label,
                {x: each.interval for x, each in own.items() if each.interval},
                id=name,
            )
        )
    caption = "Worst cases. ERM's is exact. Votes of first fit are simulated (95%)."
    if not all(can_simulate(each, delta) for each, _ in entries):
        caption = (
            f"Worst cases. First-fit votes are simulated (95%) if δ ≥ {write_number(LEAST_DELTA)} "
            f"and K ≤ {MOST_ONES:,}."
        )
    highest = max((each.each for each in needs), default=0)
    x, now = logarithmic("1/ε", 5, 2400, "1/ε = 2K/d (logarithmic)"), 1 / family.default_threshold
    return Chart(
        title=f"Examples needed ÷ K, at δ = {write_number(delta)}",
        caption=caption,
        settings=(
            f"d = {family.hidden_points:,}",
            f"δ = {write_number(delta)}",
            "ERM: fair ties",
            FIRST_FIT_VOTERS,
            "worst case: the zeros last",
        ),
        x=x,
        y=linear("examples needed ÷ K", 0, 2 * math.ceil(highest / 2 + 0.25)),
        series=series,
        marks=[present(float(now))] if x.holds(float(now)) else [],
        progress=len(found) / len(entries),
    )


def _written(need: Need | None) -> str:
    if need is None or need.interval is None:
        return amount(need.each) if need else UNKNOWN
    low, high = need.interval
    spread = amount_interval((low, high), 2) if high < math.inf else f"{amount(low, 2)} or more"
    return f"{amount(need.each, 2)} (simulated; 95%: {spread})"


def _of_run(shown: Shown) -> dict[str, str]:
    unseen = int((shown.samples.positives[0] == 0).sum() - shown.run.truths.sum())
    return {"run.unseen": f"{unseen:,}"}


def _quantities(scene: ExperimentScene) -> Quantities:
    family, learner, m = _family(scene), scene.experiment.learner, scene.experiment.m
    about, is_built_in = "The worst-case need ÷ K, at ε = d/(2K)", learner in LEARNERS.values()
    voters = VOTES[learner.id].voters(m) if is_vote(learner) else 1
    each = computed(about, lambda: as_job(_need)(family, learner, scene.delta), _written)
    return {
        "unseen": plain(
            "The mean number of unseen ones", amount(family.ones * never_drawn(m, family.unit))
        ),
        "voters": plain("How many voters the learner has", f"{voters:,}"),
        "each": each if is_built_in else plain(about, UNKNOWN),
        **about_the_run(scene, {"run.unseen": "How many ones this sample misses"}, _of_run),
    }


LAB = ExperimentLab(
    id="coupons",
    construction="coupons",
    manual="best-learners.md#the-logarithm",
    title="The logarithm",
    question="Can a vote of ERMs beat every ERM?",
    statement=Statement(
        "With d hidden zeros, K ones, ε = d/(2K) and δ < 1/6, every proper learner needs",
        r"m > (K-1)\,\ln(1/(12\varepsilon))",
        "more than (K − 1) ln(1/(12ε)) examples on some distribution",
        "Zhang's second remark",
    ),
    pictures=_pictures,
    own_quantities=_quantities,
    sign_terms=SignTerms(
        meaning="where the zeros are",
        task="Place {} of the zeros.",
        chance="P(true zero)",
        truth="True label",
        alphabet=Alphabet.DIGITS,
        choices=("1", "0"),
    ),
    rivals=tuple(VOTES),
    slow_curve=lambda scene: _race_job(_family(scene).hidden_points, scene.delta),
    uses_delta=True,
    opening=partial(
        replace,
        delta=Fraction(1, 10),
        adversary=AdversaryState(measure=Measure.FAILURE.value),
        target_runs=2_000,
    ),
)

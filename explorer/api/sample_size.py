"""The verb `complexity`."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from explorer.api.caller import spelt
from explorer.api.inputs import Truth, experiment_of, refuse_unknown_keywords, threshold_of
from explorer.api.numbers import Number, as_typed
from explorer.api.objects import Construction, LearnerLike, Value
from explorer.api.results import Record, record
from explorer.api.settings import ExperimentResult, experiment_fields
from explorer.labs.wording import counted, settings_of
from explorer.models.complexity.envelope import Envelope, Knob, knobs_of
from explorer.models.complexity.search import Complexity, examples_needed
from explorer.models.complexity.theorems import Bound, enough, ruled_out
from explorer.models.constructions.base import Construction as Family
from explorer.models.errors import InputError, quoted
from explorer.models.experiment import Experiment
from explorer.models.numbers import write_number
from explorer.models.parameters import DELTA


@record
class TheoremBound(Record):
    source: str
    m: int | None
    reason: str | None
    """Why the theorem says nothing here."""


@record
class ComplexityResult(ExperimentResult):
    """The examples needed: `m`, or None with a `reason`."""

    m: int | None  # type: ignore[assignment]
    delta: float
    delta_exact: Fraction
    worst: str | None
    reason: str | None
    checked_to: int
    """The largest m that was evaluated."""
    method: Literal["exact", "simulated"]
    at_least: bool
    """Whether `m` is for the worst margin or mass found, so that another might need more."""
    monotone: bool
    """Whether the chance of failing is proved never to rise with m."""
    m_interval: tuple[int, int | None] | None
    """If simulated: the range that the 95% intervals leave for `m`."""
    ruled_out: TheoremBound | None
    enough: TheoremBound | None

    _brief = ("construction", "parameters", "learner", "delta", "m", "method")


def complexity(
    construction: str | Construction,
    *,
    learner: LearnerLike = "erm",
    threshold: Number | None = None,
    ties: str = "coin",
    truth: Truth | None = None,
    delta: Number = "1/20",
    worst: Literal["margin", "mass"] | None = None,
    patience: Number | None = None,
    **parameters: Value,
) -> ComplexityResult:
    """The least m from which the learner's chance of failing stays at or below `delta`.

    The experiment is named as for `simulate`. `worst` chooses the margin or the mass anew for
    each m, against the learner.

    >>> explorer.complexity("le-cam", epsilon=0.1, delta=0.05).m
    67
    """
    refuse_unknown_keywords(complexity, construction, parameters)
    experiment = experiment_of(construction, parameters, None, learner, ties, truth, patience)
    family, risk = experiment.construction, DELTA.read(as_typed(delta))
    limit, knob = threshold_of(threshold, family), _read_knob(worst, family)
    needed = Envelope(family, knob).examples_needed if knob else examples_needed
    found = needed(experiment, limit, risk)
    lower, upper = ruled_out(family, limit, risk), enough(experiment, limit, risk)
    settings = [each for each in settings_of(experiment) if not each.startswith("m = ")]
    return ComplexityResult(
        **{**experiment_fields(experiment, limit), "m": found.m},
        delta=float(risk),
        delta_exact=risk,
        worst=knob.value if knob else None,
        reason=found.reason,
        checked_to=found.checked_to,
        method=found.method,
        at_least=found.at_least,
        monotone=found.monotone,
        m_interval=found.between,
        ruled_out=_bound(lower),
        enough=_bound(upper),
        _parts=(
            f"{family.id}: {', '.join(settings)}",
            f"goal: P(excess > {write_number(limit)}) ≤ {write_number(risk)}"
            + (f", against the worst {knob.value} found for each m" if knob else ""),
            "",
            *_answer(found),
            *_theorems(experiment, lower, upper),
        ),
    )


def _read_knob(text: str | None, family: Family) -> Knob | None:
    allowed = [knob.value for knob in knobs_of(family)]
    if text is not None and text not in allowed:
        advice = f"It must be {' or '.join(allowed)}." if allowed else "Leave it out."
        raise InputError(
            f"{spelt('worst')} cannot be {quoted(text)}: "
            f"{family.id} has no such thing to choose. {advice}"
        )
    return None if text is None else Knob(text)


def _bound(bound: Bound | None) -> TheoremBound | None:
    if bound is None:
        return None
    return TheoremBound(source=bound.source, m=bound.m, reason=bound.silent or None)


def _answer(found: Complexity) -> list[str]:
    if found.m is None:
        return [f"examples needed: not found ({found.method})", str(found.reason)]
    method: str = found.method
    if found.at_least:
        method = "the worst found" + ", simulated" * (method == "simulated")
    if found.between:
        low, high = found.between
        method += f"; 95% intervals leave {low:,} " + (f"to {high:,}" if high else "or more")
    return [
        f"examples needed: {'at least ' * found.at_least}{found.m:,} ({method})",
        "The chance of failing never rises with m, so every larger m is enough."
        if found.monotone and not found.at_least
        else "Each chance is for the worst value found. Another might need more examples."
        if found.monotone
        else f"The curve need not be monotone. Larger m were spot-checked to {found.checked_to:,}.",
    ]


def _theorems(experiment: Experiment, lower: Bound | None, upper: Bound | None) -> list[str]:
    lines = []
    if lower and lower.m is None:
        lines.append(f"{lower.source} {lower.silent}.")
    elif lower:
        caveat = " It does not bind one fixed truth." if experiment.truth else ""
        sizes = f"m ≤ {lower.m:,}" if lower.m else "only m = 0"
        lines.append(f"{lower.source} rules out {sizes} for every learner.{caveat}")
    if upper and upper.m:
        lines.append(f"{upper.source} promises success from {counted(upper.m, 'example')}.")
    return lines

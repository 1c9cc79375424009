"""The verb `complexity`."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from explorer.api.common.caller import spelt
from explorer.api.common.inputs import Truth, experiment_of, refuse_unknown_keywords, threshold_of
from explorer.api.common.numbers import Number, as_typed
from explorer.api.common.objects import Construction, LearnerLike, Value
from explorer.api.common.results import Record, record
from explorer.api.common.settings import ExperimentResult, experiment_fields
from explorer.labs.experiment.sample_size.words import WHERE, basis, chosen, cited, range_text
from explorer.labs.wording import settings_of, truth_phrase
from explorer.models.complexity.envelope import Envelope, knobs_of
from explorer.models.complexity.need import Complexity
from explorer.models.complexity.search import examples_needed
from explorer.models.complexity.theorems import promised, ruled_out
from explorer.models.complexity.truths import Over
from explorer.models.construction import Construction as Family
from explorer.models.errors import InputError, quoted
from explorer.models.numbers import write_number
from explorer.models.parameters import DELTA
from explorer.models.theory.bounds import Bound
from explorer.models.theory.variation import Knob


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
    average: bool
    over: Literal["one", "alike", "worst", "worst found", "average"]
    """The distributions that `m` is for: docs/json.md explains each."""
    worst_truth: str | None
    """A truth that needs all `m` examples, where the truths differ."""
    worst_value: Fraction | None
    """The margin or mass that needs them, if `worst` is given."""
    reason: str | None
    checked_to: int
    """The largest m that was evaluated."""
    method: Literal["exact", "simulated"]
    at_least: bool
    """Whether `m` is for the worst distribution found, so that another might need more."""
    monotone: bool
    """Whether the chance of failing is proved never to rise with m."""
    m_interval: tuple[int, int | None] | None
    """If simulated: the range that the 95% intervals leave for `m`."""
    ruled_out: TheoremBound | None
    enough: TheoremBound | None
    """The tightest of `promised`."""
    promised: Mapping[str, TheoremBound]
    """Every upper bound that applies, by id."""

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
    average: bool = False,
    patience: Number | None = None,
    **parameters: Value,
) -> ComplexityResult:
    """The least m from which the learner's chance of failing stays at or below `delta`.

    It must do so on every distribution of the family, or on the one that `truth` names. With
    `average`, only its average over the truths must. The experiment is named as for `simulate`.
    `worst` also chooses the margin or the mass anew for each m, against the learner.

    >>> explorer.complexity("le-cam", epsilon=0.1, delta=0.05).m
    67
    """
    refuse_unknown_keywords(complexity, construction, parameters)
    experiment = experiment_of(construction, parameters, None, learner, ties, truth, patience)
    family, risk = experiment.construction, DELTA.read(as_typed(delta))
    limit, knob = threshold_of(threshold, family), _read_knob(worst, family)
    if not isinstance(average, bool):
        raise InputError(f"average cannot be {quoted(str(average))}. It must be True or False.")
    if average and experiment.truth:
        raise InputError(
            f"{spelt('average')} is over all truths, and {spelt('truth')} fixes one. Leave one out."
        )
    if knob:
        found = Envelope(family, knob, average).examples_needed(experiment, limit, risk)
    else:
        found = examples_needed(experiment, limit, risk, average=average)
    lower, uppers = ruled_out(experiment, limit, risk), promised(experiment, limit, risk, knob)
    # The truth is not drawn at random here, and m is the answer.
    unsaid = ("m = ",) if experiment.truth else ("m = ", truth_phrase(experiment, False))
    settings = [each for each in settings_of(experiment) if not each.startswith(unsaid)]
    hardest, is_chosen = found.hardest, found.over in (Over.WORST, Over.FOUND)
    named = chosen(hardest, found.over, family, knob)
    return ComplexityResult(
        **{**experiment_fields(experiment, limit), "m": found.m},
        delta=float(risk),
        delta_exact=risk,
        worst=knob.value if knob else None,
        average=average,
        over=found.over.value,
        worst_truth=hardest.truth if hardest and is_chosen else None,
        worst_value=hardest.worst if hardest else None,
        reason=found.reason,
        checked_to=found.checked_to,
        method=found.method,
        at_least=found.at_least,
        monotone=found.monotone,
        m_interval=found.between,
        ruled_out=_bound(lower) if lower else None,
        enough=_bound(uppers[0]) if uppers else None,
        promised={each.id: _bound(each) for each in uppers},
        _parts=(
            f"{family.id}: {', '.join(settings)}",
            f"goal: P(excess > {write_number(limit)}) ≤ {write_number(risk)} {WHERE[found.over]}"
            + (f", against the worst {knob.value} found for each m" if knob else ""),
            "",
            *_answer(found),
            *([f"{'Hardest found' if found.at_least else 'Hardest'}: {named}."] if named else []),
            *_theorems(lower, uppers),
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


def _bound(bound: Bound) -> TheoremBound:
    return TheoremBound(source=bound.source, m=bound.m, reason=bound.silent or None)


def _answer(found: Complexity) -> list[str]:
    label = "examples for the average" if found.over is Over.AVERAGE else "examples needed"
    if found.m is None:
        verdict = "never enough" if found.never else "not found"
        return [f"{label}: {verdict} ({found.method})", str(found.reason)]
    method = basis(found)
    if found.between:
        method += f"; 95% intervals leave {range_text(found.between)}"
    lines = [f"{label}: {'at least ' if found.at_least else ''}{found.m:,} ({method})"]
    if not found.monotone:
        checked = f"Larger m were spot-checked to {found.checked_to:,}."
        lines.append(f"The curve need not be monotone. {checked}")
    elif not found.at_least:
        lines.append("The chance of failing never rises with m, so every larger m is enough.")
    if found.at_least:
        lines.append("Each chance is the worst found. Another distribution might need more.")
    elif found.over is Over.ALIKE:
        lines.append("It is the same on every distribution of the family.")
    elif found.over is Over.AVERAGE:
        lines.append("The worst distribution may need more.")
    return lines


def _theorems(lower: Bound | None, uppers: list[Bound]) -> list[str]:
    lines = []
    if lower and lower.m is None:
        lines.append(f"{lower.source} {lower.silent}.")
    elif lower:
        sizes = f"m ≤ {lower.m:,}" if lower.m else "only m = 0"
        lines.append(f"{lower.source} rules out {sizes} for {lower.binds}, {lower.where}.")
    for upper in uppers:
        enough = f"m = {upper.m or 0:,} is enough for {upper.binds}"
        lines.append(f"By {cited(upper)}, {enough}, {upper.where}.")
    return lines

"""The tab's answer in two lines: what the learner needs, and what the theorem says."""

from explorer.labs.experiment.sample_size.known import SampleSizeResults
from explorer.labs.experiment.sample_size.words import WHERE, basis, cited, qualifier, range_text
from explorer.labs.learner_jobs import in_a_line
from explorer.labs.wording import amount, counted, in_a_sentence
from explorer.models.complexity.need import Complexity
from explorer.models.complexity.truths import Over
from explorer.models.theory.bounds import Bound


def sentence(known: SampleSizeResults) -> str:
    first, *rivals = (each.setback and in_a_line(each.setback) for each in known.study.curves)
    need = known.study.curves[0].need
    fills_both_lines = need and need.m is None and need.method == "simulated"
    second = next(filter(None, rivals), None) or ("" if fills_both_lines else _context(known))
    return "\n".join(filter(None, [first or _need(known), second]))


def _need(known: SampleSizeResults) -> str:
    need, knob, name = known.study.curves[0].need, known.question.knob, known.names[0]
    who = in_a_sentence(name)
    if need is None:
        return "The search was stopped." if known.stopped else f"Searching for what {who} needs."
    where = WHERE[need.over]
    if knob:
        where = f"against the worst {knob.value} for each m"
        where += ", averaged over the distributions" if need.over is Over.AVERAGE else ""
    elif need.over is Over.ALIKE:
        where = "on every distribution of this family"
    if hardest := known.chosen(need.hardest):
        where += f" ({hardest})"
    lead = f"{where[0].upper()}{where[1:]},"
    if need.never:
        return f"{lead} no number of examples is enough for {who}: it ignores them."
    if need.m is None:
        return str(need.reason)
    verb = "gets under δ with" if need.over is Over.AVERAGE else "needs"
    return (
        f"{lead} {who} {verb} {qualifier(need)}{counted(need.m, 'example')} ({_assurance(need)})."
    )


def _assurance(need: Complexity) -> str:
    if need.between:
        return f"{basis(need)}; 95%: {range_text(need.between)}"
    if need.monotone or need.at_least:
        return basis(need)
    return f"exact; spot-checked to m = {need.checked_to:,}"


def _credit(bound: Bound) -> str:
    """Hidden majority is credited to Theorem 5, whatever its number of blocks."""
    return "Theorem 4 (Theorem 5 at d = 1)" if bound.source == "Theorem 4" else bound.source


def _context(known: SampleSizeResults) -> str:
    if known.hides_truth:
        return "The truth is hidden, so these curves are for the whole family."
    if knob := known.question.knob:
        if known.limit:
            return (
                f"On one family the floor falls exponentially. Over all "
                f"{knob.plural} it falls only like {known.limit.formula}."
            )
        return "One family is soon learned. An adversary who knows m picks one that is still hard."
    lower, upper, best = known.lower, known.upper, known.best
    if best and best.m and lower:
        kind = known.theory.fails_least_among(known.question.threshold) or known.theory.floor_kind
        truly = f"No {kind} succeeds on all of them with fewer than {best.m:,}"
        if lower.m is None:
            return f"{truly}. {_credit(lower)} says nothing here: it {lower.silent}."
        if lower.m == 0:
            return f"{truly}. At this size {lower.source} rules out only m = 0."
        gap = amount(best.m / lower.m, 2)
        return f"{truly}. {lower.source} rules out only m ≤ {lower.m:,}: a factor of {gap}."
    if lower and lower.m is not None:
        sizes = f"m ≤ {lower.m:,}" if lower.m else "only m = 0"
        return f"{_credit(lower)} rules out {sizes} for {lower.binds}, {lower.where}."
    if upper and upper.m:
        return f"By {cited(upper)}, {upper.m:,} are enough for {upper.binds}, {upper.where}."
    if lower and lower.m is None and best is None:
        return f"{_credit(lower)} {lower.silent}, so it has no line here."
    return ""

"""Words for a number of examples, shared by the tab, the command and the live numbers."""

from explorer.labs.wording import short_signs
from explorer.models.complexity.need import Complexity
from explorer.models.complexity.truths import Over
from explorer.models.construction import Construction
from explorer.models.constructions.registry import theory_of
from explorer.models.reading import Reading
from explorer.models.theory.bounds import Bound
from explorer.models.theory.variation import Knob

WHERE = {
    Over.ONE: "on this one distribution",
    Over.ALIKE: "on each of these distributions",
    Over.WORST: "on its worst distribution",
    Over.FOUND: "on the worst distribution found",
    Over.AVERAGE: "averaged over the distributions",
}


def cited(bound: Bound) -> str:
    """Its name within a sentence, where an abbreviation takes an article."""
    return f"the {bound.source}" if bound.source.split()[0].isupper() else bound.source


def need_text(need: Complexity | None) -> str:
    if need is None:
        return "?"
    if need.m is None:
        return "never" if need.never else "none found"
    return f"{qualifier(need)}{need.m:,}"


def qualifier(need: Complexity) -> str:
    least = "at least " if need.at_least else ""
    return f"{least}about " if need.method == "simulated" else least


def basis(need: Complexity) -> str:
    if not need.at_least:
        return need.method
    return "the worst found, simulated" if need.method == "simulated" else "the worst found"


def range_text(between: tuple[int, int | None]) -> str:
    low, high = between
    return f"{low:,} to {high:,}" if high else f"{low:,} or more"


def chosen(reading: Reading | None, over: Over, family: Construction, knob: Knob | None) -> str:
    """What was chosen against the learner, as in "truth all −, margin 0.0251", if anything was."""
    parts = []
    if reading and reading.truth and over in (Over.WORST, Over.FOUND):
        signs = reading.truth
        is_plain = len(signs) > 1 and set(signs) in ({"+"}, {"-"})
        parts.append(
            f"truth all {short_signs(signs[0])}" if is_plain else f"truth {short_signs(signs)}"
        )
    if reading and reading.worst and knob:
        which = f" {symbol} =" if (symbol := theory_of(family).variations()[knob].symbol) else ""
        parts.append(f"{knob.value}{which} {float(reading.worst):.3g}")
    return ", ".join(parts)

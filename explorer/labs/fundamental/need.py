"""Definition 2 as a number: the examples that uniform convergence needs, and those promised."""

import math
from dataclasses import replace
from functools import partial

from explorer.labs.controls import set_field
from explorer.labs.fundamental.scene import SAMPLE, FundamentalScene
from explorer.labs.fundamental.words import chances
from explorer.labs.pictures.axis import examples_axis, logarithmic
from explorer.labs.pictures.chart import Chart, Mark, Series, Spot, Style, present
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.table import Basis
from explorer.labs.wording import percent, percent_interval
from explorer.models.bounds.textbook import BOUNDS, ClassSize, Goal
from explorer.models.convergence.need import GapNeed
from explorer.models.numbers import write_number


def promises(scene: FundamentalScene) -> dict[str, int]:
    """By the id of each bound on the gap."""
    size = ClassSize(scene.kind.vc_dimension(scene.d), math.log(scene.kind.size(scene.d)))
    return {
        each.id: each.examples(size, scene.accuracy, scene.failure_chance) or 0
        for each in BOUNDS.values()
        if each.goal is Goal.UNIFORM
    }


def need_text(need: GapNeed) -> str:
    if need.m is None or need.between is None:
        return "?"
    return f"about {need.m:,} (simulated; 95%: {need.between[0]:,} to {need.between[1]:,})"


def stray_curve(scene: FundamentalScene, need: GapNeed) -> Chart:
    delta, readings = scene.failure_chance, need.readings
    curve = Series(
        "some gap exceeds ε",
        Basis.SIMULATED,
        Style.FIRST,
        [(each.m, each.chance) for each in readings],
        label="",
        simulated={each.m: each.interval for each in readings},
        id="some",
    )
    marks = [
        present(scene.m),
        Mark("level", f"δ = {write_number(delta)}", y=float(delta), basis=Basis.GUIDE, id="delta"),
    ]
    if need.m:
        marks[1] = replace(marks[1], at_right=need.m < 30)  # Out of the way of the crossing.
        marks.append(Mark("needed", f"about {need.m:,}", need.m, float(delta), of="some"))
    chart = Chart(
        title="The chance that some gap exceeds ε",
        corner="simulated, 95% bars",
        x=logarithmic(
            "examples m", 1, max(1e4, 10 * promises(scene)["hoeffding-gap"]), "examples m"
        ),
        y=chances("chance that some gap exceeds ε"),
        series=[curve],
        marks=marks,
        progress=1.0 if need.m else len(readings) / (len(readings) + 6),
        given=frozenset({"now", "delta"}),
    )
    spots = [
        Spot(
            each.m,
            None,
            f"m = {each.m:,}: {percent(each.chance)} ({percent_interval(*each.interval)})",
            partial(set_field, SAMPLE, given=each.m) if each.m <= SAMPLE.high else None,
        )
        for each in readings
    ]
    return replace(chart, spots=spots)


def need_and_promises(scene: FundamentalScene, need: GapNeed) -> Gauges:
    bounds = promises(scene)
    longest = math.log(1 + max(bounds.values()))

    def gauge(part: str, name: str, text: str, m: int | None, basis: Basis) -> Gauge:
        length = math.log(1 + (m or 0)) / longest
        return Gauge(name, text, m, length, basis, basis is Basis.SIMULATED, part)

    return Gauges(
        title="The examples in Definition 2",
        caption="The bars are logarithmic. Over all distributions, the need is between the first "
        "and the least of the others.",
        scale=tuple(
            (length, text)
            for m, text in examples_axis(max(bounds.values())).ticks[1:]
            if (length := math.log(1 + m) / longest) < 0.95
        ),
        gauges=(
            gauge("needed", "Needed here", need_text(need), need.m, Basis.SIMULATED),
            *(
                gauge(part, BOUNDS[part].name, f"{m:,} suffice", m, Basis.BOUND)
                for part, m in bounds.items()
            ),
        ),
    )

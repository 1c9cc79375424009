"""The leads of one run, and what each method proves as the points multiply."""

import math
from collections.abc import Sequence
from typing import cast

import numpy as np

from explorer.labs.experiment.shown import Shown
from explorer.labs.pictures.axis import linear, logarithmic
from explorer.labs.pictures.chart import Chart, Series, Style, points_of, present
from explorer.labs.pictures.table import Basis
from explorer.labs.pictures.ticks import round_up
from explorer.models.arrays import Bools
from explorer.models.constructions.needle.methods import SIZES, Needs
from explorer.models.constructions.needle.model import Needle, leads
from explorer.models.numbers import write_number

_MOST_BARS = 256


def leads_chart(shown: Shown, family: Needle) -> Chart:
    points, lead = family.sites, leads(shown.samples)[0]
    group = -(-points // _MOST_BARS)
    starts = np.arange(0, points, group)

    def picked(name: str, part: str, style: Style, where: Bools) -> Series:
        at = np.flatnonzero(where)
        at = at[:: max(1, -(-len(at) // _MOST_BARS))]
        return Series(name, Basis.THIS_RUN, style, points_of(at + 1, lead[at]), id=part)

    bars = points_of(starts + (group + 1) / 2, np.maximum.reduceat(lead, starts))
    name = "lead" if group == 1 else f"largest lead of each {group:,} points"
    series = [Series(name, Basis.THIS_RUN, Style.BARS, bars, bar_width=group, id="leads")]
    if shown.truth is not None:
        series.append(picked("the needle", "truth", Style.BEST, shown.truth))
    if (labels := shown.labels_of(shown.learner)) is not None:
        series.append(picked("the learner says 1", "learned", Style.CHOSEN, labels))
    # From the settings, so that the axis holds still from one run to the next.
    rate = shown.simulation.experiment.m / points
    usual = 2 * float(family.margin) * rate + 4 * math.sqrt(rate) + 1
    reach = 1.1 * max(math.ceil(usual), int(np.abs(lead[:_MOST_BARS]).max()), int(lead.max()))
    return Chart(
        title="Each point's lead",
        caption=shown.waiting or "Lead: labels 1 less labels 0. ERM names the largest.",
        corner=shown.progress,
        x=linear("point", 0.5 - points / 100, points * 1.01 + 0.5, 6, "point", step=1),
        y=linear("lead", -reach, reach, step=1),
        series=series,
    )


def methods_chart(shown: Shown, family: Needle) -> Chart:
    needs = cast(Sequence[Needs], shown.context.slow_curve or ())
    sizes = [each.points for each in needs]
    curves = (
        ("needed (exact)", "needed", Basis.EXACT, Style.FIRST, [n.exact for n in needs]),
        ("Fano (bound)", "fano", Basis.BOUND, Style.SECOND, [n.fano for n in needs]),
        (
            "Le Cam, Assouad (bound)",
            "two-points",
            Basis.BOUND,
            Style.THIRD,
            [n.two_points for n in needs],
        ),
    )
    highest = max((y for *_, ys in curves for y in ys if not math.isnan(y)), default=1)
    return Chart(
        title=f"Examples for each point, at δ = {write_number(shown.context.delta)}",
        settings=(
            f"γ = {write_number(family.margin)}",
            f"δ = {write_number(shown.context.delta)}",
            "on average over the needle's place",
        ),
        x=logarithmic("points M", SIZES[0], SIZES[-1], "points M (logarithmic)"),
        y=linear("examples for each point", 0, round_up(1.05 * highest or 1, finely=True)),
        series=[
            Series(name, basis, style, points_of(sizes, ys), id=part)
            for name, part, basis, style, ys in curves
        ],
        marks=[present(family.sites)],
        progress=len(needs) / len(SIZES),
    )

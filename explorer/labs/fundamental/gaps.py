"""Pictures of the gap between sample error and true error, in one run and in many."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from explorer.labs.fundamental import edits
from explorer.labs.fundamental.axes import CLASS_NAMES, chances, linear, series
from explorer.labs.fundamental.pictures import Chart, Column, Ink, Plot, Series
from explorer.labs.fundamental.scene import FundamentalScene
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.ticks import round_up
from explorer.labs.wording import amount, counted, percent, percent_interval, power_of_two
from explorer.models.convergence.cloud import Cloud
from explorer.models.convergence.line import Kind
from explorer.models.convergence.runs import Runs

_MOST_DOTS = 1000
_BINS = 30


@lru_cache(maxsize=2)
def scatter(scene: FundamentalScene, cloud: Cloud | None) -> Chart:
    line, kind, epsilon = scene.line, scene.kind, float(scene.accuracy)
    size = power_of_two(line.d) if kind is Kind.EVERYTHING else f"{kind.size(line.d):,}"
    band = [(0, epsilon), (1 - epsilon, 1), (math.nan,) * 2, (epsilon, 0), (1, 1 - epsilon)]
    drawn, headline, how = [series("gap = ε", Ink.LIMIT, band)], "", "Each is a dot; some coincide."
    if cloud is not None:
        if cloud.places is None:
            wrong = np.append(cloud.wrong_points, cloud.wrong_points[::-1])
            mistakes, ink = np.append(cloud.fewest, cloud.most[::-1]), Ink.REGION
            how = "Too many for dots: the outline is exact."
        else:
            (wrong, mistakes), ink = cloud.places.T, Ink.DOTS
        true, far = float(line.noise) + wrong * float(line.cost), cloud.widest
        drawn = [
            Series("hypotheses", ink, true, mistakes / line.m),
            *drawn,
            series("largest gap", Ink.GAP, [(far.true, far.true), (far.true, far.sample)]),
            series("best in class", Ink.BEST, [(cloud.best.true, cloud.best.sample)]),
            series("ERM's choice", Ink.CHOSEN, [(cloud.erm.true, cloud.erm.sample)]),
        ]
        headline = amount(far.gap)
    return Chart(
        title="Every hypothesis on one sample",
        caption=f"{CLASS_NAMES[kind]}: {size} hypotheses. {how}",
        corner=f"run {scene.run + 1:,}",
        plots=(Plot(linear("true error"), linear("sample error", most=2), tuple(drawn)),),
        headline=headline,
        readout=("largest gap in this run",),
    )


def _reach(scene: FundamentalScene, runs: Runs | None) -> float:
    """From the settings alone, so that the axis holds still, unless a rare run lands beyond."""
    usual = 1.4 * math.sqrt((scene.kind.vc_dimension(scene.d) + 3) / scene.m)
    usual *= 0.65 if scene.kind is Kind.EVERYTHING and scene.d > 20 else 1
    seen = float(runs.gaps.max()) if runs else 0
    return min(1.0, round_up(max(usual, 1.2 * float(scene.accuracy), seen), finely=True))


@lru_cache(maxsize=2)
def histogram(scene: FundamentalScene, runs: Runs | None) -> Chart:
    epsilon, reach, line = scene.accuracy, _reach(scene, runs), scene.line
    width = Fraction(reach / _BINS).limit_denominator(10**6)
    # Gaps cluster at multiples of 1/m, and bins out of step with those would look like a comb.
    width = Fraction(max(1, round(width * line.m)), line.m) if width * line.m > 0.25 else width
    width = min(width, Fraction(1, 20))
    drawn, columns, top, headline, readout = [], [], 0.3, "", ["No runs yet."]
    if runs:
        start, bins = runs.bins(epsilon, width)
        taken, counts = np.unique(bins, return_counts=True)
        lefts, shares = float(start) + taken * float(width), counts / len(runs)
        top = next(each for each in (0.3, 0.6, 1.0) if each >= shares.max())
        above = taken >= (epsilon - start) // width
        for name, ink, part in (
            ("within ε", Ink.PASSING, ~above),
            ("beyond ε", Ink.FAILING, above),
        ):
            middles = lefts[part] + float(width) / 2
            drawn.append(Series(name, ink, middles, shares[part], bar_width=float(width)))
        for index, left, count in zip(taken, lefts, counts, strict=True):
            members, right = np.flatnonzero(bins == index), left + float(width)
            following = members[np.searchsorted(members, scene.run, "right") % count]
            tip = f"{counted(count, 'run')} with a largest gap up to {amount(round(right, 9))}"
            columns.append(Column(left, right, tip, partial(edits.show_run, run=int(following))))
        if scene.run < len(runs):
            drawn.append(series("the run on show", Ink.CHOSEN, [(runs.gaps[scene.run], 0)]))
        headline = percent(runs.gap_tally.failure(epsilon))
        interval = percent_interval(*runs.gap_tally.failure_interval(epsilon))
        readout = ["of runs have a gap > ε", f"95%: {interval}"]
    drawn.append(series(f"ε = {amount(epsilon)}", Ink.LIMIT, [(epsilon, 0), (epsilon, top)]))
    x, y = linear("largest gap in the class", reach), linear("share of runs", top, 3)
    x = replace(x, ends=(-float(width), reach + float(width)))
    return Chart(
        title="The largest gap, run after run",
        caption=f"{CLASS_NAMES[scene.kind]}: {counted(len(runs or ()), 'simulated run')}.",
        hint="Click a bar for such a sample." if scene.evidence == "4-1" else "",
        corner=f"seed {scene.seed}",
        plots=(Plot(x, y, tuple(drawn), tuple(columns)),),
        headline=headline,
        readout=tuple(readout),
    )


@lru_cache(maxsize=2)
def excess_against_gap(scene: FundamentalScene, runs: Runs | None) -> Chart:
    reach = _reach(scene, runs)
    top = round_up(max(reach, float(runs.excesses.max()) if runs else 0), finely=True)
    drawn = [
        series("impossible", Ink.FORBIDDEN, [(0, 0), (top / 2, top), (0, top)]),
        series("twice the gap", Ink.BOUND, [(0, 0), (top / 2, top)]),
    ]
    headline, readout = "", ["No runs yet."]
    if runs:
        gaps, excesses = runs.gaps, runs.excesses
        ratios = np.divide(excesses, gaps, out=np.zeros(len(runs)), where=gaps > 0)
        shown = np.append(np.arange(min(len(runs), _MOST_DOTS)), ratios.argmax())
        drawn.append(Series("runs", Ink.DOTS, gaps[shown], excesses[shown]))
        if scene.run < len(runs):
            drawn.append(
                series("run on show", Ink.CHOSEN, [(gaps[scene.run], excesses[scene.run])])
            )
        headline = f"{runs.above_twice_the_gap:,} of {len(runs):,}"
        readout = ["runs are above the line", f"closest: {amount(ratios.max())} × gap"]
    x, y = linear("largest gap in the class", reach), linear("ERM's excess error", top, 4)
    return Chart(
        title="ERM's excess against the largest gap",
        caption=f"Simulated. Dots: the first {_MOST_DOTS:,} runs, and the closest to the line.",
        corner=f"seed {scene.seed}",
        plots=(Plot(x, y, tuple(drawn)),),
        headline=headline,
        readout=tuple(readout),
    )


@lru_cache(maxsize=2)
def chain(cloud: Cloud) -> Gauges:
    gap = cloud.widest.gap
    steps = (
        ("ERM's true error", cloud.erm.true),
        ("≤ its sample error + gap, as no gap is larger", cloud.erm.sample + gap),
        ("≤ the best one's sample error + gap, as ERM's is least", cloud.best.sample + gap),
        ("≤ the best true error + 2 × gap, as no gap is larger", cloud.best.true + 2 * gap),
    )
    scale = round_up(max(0.01, float(steps[-1][1])), finely=True)
    return Gauges(
        title="Why twice: the proof, on this sample",
        caption="The gap is paid once for ERM's choice and once for the best in the class.",
        gauges=tuple(
            Gauge(name, amount(value), float(value) / scale, stressed=index in (0, 3))
            for index, (name, value) in enumerate(steps)
        ),
        notes=("So examples that keep the gap within ε/2 keep the excess within ε.",),
    )


@lru_cache(maxsize=2)
def one_against_all(
    scene: FundamentalScene, strays: tuple[tuple[Fraction, float], ...], runs: Runs | None
) -> Chart:
    drawn = [series("each h alone, exact", Ink.DOTS, strays)]
    if runs:
        share = runs.gap_tally.failure(scene.accuracy)
        drawn.append(series("some h, simulated", Ink.BOUND, [(0, share), (1, share)]))
    return Chart(
        title="Each alone, or all at once",
        caption="A hypothesis fixed beforehand seldom strays. Some hypothesis may well."
        if strays and max(chance for _, chance in strays) < 0.1
        else "Some hypothesis strays at least as often as any one that is fixed beforehand.",
        plots=(Plot(linear("true error of h"), chances("chance of a gap > ε"), tuple(drawn)),),
        headline=worst_stray(strays) if strays else "",
        readout=("for the worst single h",),
    )


def worst_stray(strays: tuple[tuple[Fraction, float], ...]) -> str:
    return percent(max(chance for _, chance in strays), resolution=1e-12)

"""The certificates, the four learners against m, and the runs."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from explorer.labs.minimax import edits, words
from explorer.labs.minimax.jobs import Played
from explorer.labs.minimax.scene import MinimaxScene
from explorer.labs.pictures.axis import Axis, linear
from explorer.labs.pictures.chart import (
    Chart,
    Mark,
    Series,
    Spot,
    Style,
    points_of,
    present,
)
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.pictures.parted import Figure
from explorer.labs.pictures.picture import Headline
from explorer.labs.pictures.table import Basis
from explorer.labs.pictures.ticks import round_up
from explorer.labs.wording import amount, at_least, at_most, counted, give_or_take
from explorer.models.arrays import Floats
from explorer.models.minimax.bracket import GAP, TINY, Bracket
from explorer.models.minimax.comparison import GOAL, LEARNERS, Comparison
from explorer.models.minimax.game import Game
from explorer.models.minimax.runs import estimate

_STYLES = {
    "erm": Style.SECOND,
    "best-ties": Style.FOURTH,
    "proper": Style.THIRD,
    "best": Style.FIRST,
}
_MOST_BARS = 40


def _value(game: Game, bracket: Bracket, part: str) -> Figure:
    name = "the value in the class" if game.proper and part == "value" else "the value"
    if bracket.closed:
        return Figure(words.bracket_text(bracket), f"{name} (exact)", bracket.upper, id=part)
    return Figure(
        words.bracket_text(bracket), f"bounds on {name}", bracket.lower, Basis.BOUND, id=part
    )


def _rivals(game: Game) -> str:
    return "no learner in the class" if game.proper else "no learner"


def first_certificates(game: Game, bracket: Bracket) -> Gauges:
    """Where the solver took only one step, there is no curve to draw."""
    top = max(abs(bracket.lower), abs(bracket.upper), TINY)
    rows = (
        ("upper", "Upper bound, from a learner this good everywhere", bracket.upper, at_most),
        ("lower", f"Lower bound, from a prior that {_rivals(game)} beats", bracket.lower, at_least),
    )
    value = _value(game, bracket, "readout")
    return Gauges(
        title="The value: the smallest worst risk",
        caption="The solver's first try, the uniform prior, settles it." * bracket.closed,
        gauges=tuple(
            Gauge(
                name,
                value.text if bracket.closed else write(bound),
                bound,
                max(0, bound) / top,
                Basis.BOUND,
                stressed=part == "upper",
                id=part,
            )
            for part, name, bound, write in rows
        ),
        headlines=(value,),
    )


def certificates(game: Game, history: tuple[Bracket, ...]) -> Chart:
    steps, last = range(1, len(history) + 1), history[-1]
    lower, upper = [each.lower for each in history], [each.upper for each in history]
    basis = Basis.EXACT if last.closed else Basis.BOUND
    meaning = "the value (exact)" if last.closed else "bounds on the value"
    return Chart(
        title="The value: the smallest worst risk",
        caption="Upper bound: a learner that does this well everywhere. Lower bound: a prior "
        f"against which {_rivals(game)} does better.",
        x=linear("improvement", 0.7, max(2, len(history)) + 0.3, label="solver's step", step=1),
        y=words.risk_axis(game, lower + upper, 3),
        series=[
            Series(
                "upper bound",
                Basis.BOUND,
                Style.FIRST,
                points_of(steps, upper),
                id="upper",
            ),
            Series(
                "lower bound",
                Basis.BOUND,
                Style.FOURTH,
                points_of(steps, lower),
                id="lower",
            ),
        ],
        readout=Headline(
            words.bracket_text(last), meaning, last.upper if last.closed else None, basis
        ),
    )


def curves(scene: MinimaxScene, found: Comparison, finished: bool) -> Chart:
    chosen, goal = scene.settings, float(GOAL.read(scene.settings.goal))
    series = []
    for part, name in LEARNERS.items():
        curve = found.curve(part)
        basis = Basis.EXACT if all(each.closed for _, each in curve) else Basis.BOUND
        label = name if basis is Basis.EXACT else f"{name}, at most"
        points = [(m, each.upper) for m, each in curve]
        series.append(Series(name, basis, _STYLES[part], points, label=label, id=part))
    spots = [
        Spot(
            each.m,
            None,
            "\n".join(
                [f"m = {each.m:,}"]
                + [
                    f"{name}: {words.bracket_text(bracket)}"
                    for name, bracket in zip(LEARNERS.values(), each.brackets, strict=True)
                    if bracket
                ]
            ),
            partial(edits.set_m, given=each.m),
        )
        for each in found.standings
    ]
    exact, last = all(each.basis is Basis.EXACT for each in series), found.standings[-1].m
    caption = f"The {words.risk_name(scene.game)} on each learner's worst distribution."
    axis = words.risk_axis(scene.game, [goal, *(float(y) for x in series for _, y in x.points)])
    if finished and last < chosen.reach:
        caption += f" Beyond m = {last:,} the game is too large or too slow."
    return Chart(
        title="Worst risk against examples",
        corner="exact" if exact else "",
        caption=caption,
        hint="Click an m.",
        x=linear("examples m", 0, chosen.reach, label="examples m", step=1),
        y=axis,
        series=_with_overlap(series) if finished else series,
        marks=[
            *([present(chosen.m)] if chosen.m <= chosen.reach else []),
            _goal_line(goal, series, chosen.reach, axis),
        ],
        spots=spots,
        given=frozenset({"now", "goal"}),
        min_size=(464, 300),
        natural_size=(490, 470),
    )


def _goal_line(goal: float, series: list[Series], reach: int, axis: Axis) -> Mark:
    """Its label goes above the right end or under the left, where it covers no curve."""
    height = (axis.ends[1] - axis.ends[0]) / 10

    def is_free(start: float, low: float, high: float) -> bool:
        ms = np.linspace(start, start + 0.2, 40) * reach
        drawn = (np.array(each.points, dtype=np.float64).T for each in series if each.points)
        ys = (np.interp(ms, each[0], each[1], right=np.nan) for each in drawn)
        return not any(((low < y) & (y < high)).any() for y in ys)

    at_right = is_free(0.8, goal, goal + height)
    text = f"goal {amount(goal)}" if at_right or is_free(0, goal - height, goal + height) else ""
    return Mark("goal", text, y=goal, style=Style.GUIDE, at_right=at_right)


def _with_overlap(series: list[Series]) -> list[Series]:
    """The last curve's label says if it hides others."""
    *others, top = (np.array(each.points, dtype=np.float64) for each in series)
    hidden = sum(x.shape == top.shape and np.allclose(x, top, 2 * GAP, 0) for x in others)
    label = f"{series[-1].label} (hides {counted(hidden, 'equal curve')})"
    return [*series[:-1], replace(series[-1], label=label)] if hidden and len(top) else series


def _kind(gauges: tuple[Gauge, ...]) -> str:
    known = [each.basis for each in gauges if each.value is not None]
    return "some are bounds" if Basis.BOUND in known else "exact" if known else ""


def standing(game: Game, found: Comparison | None, waiting: str) -> Gauges:
    here = {each.m: each.brackets for each in found.standings} if found else {}
    brackets = here.get(game.m, (None,) * len(LEARNERS))
    top = max([TINY, *(each.upper for each in brackets if each)])
    gauges = tuple(
        Gauge(
            name,
            words.bracket_text(each) if each else "too large" if found else waiting,
            each.upper if each else None,
            max(0, each.upper) / top if each else 0,
            Basis.EXACT if each and each.closed else Basis.BOUND,
            stressed=part == "best",
            id=part,
        )
        for (part, name), each in zip(LEARNERS.items(), brackets, strict=True)
    )
    title = f"Worst risk with {counted(game.m, 'example')}"
    ties = "Fair ties are broken at random. The best ties are the solver's choice."
    return Gauges(title=title, corner=_kind(gauges), gauges=gauges, notes=(ties,))


def needed(scene: MinimaxScene, found: Comparison) -> Gauges:
    goal = GOAL.read(scene.settings.goal)
    bounds = {part: found.needed(part, float(goal)) for part in LEARNERS}
    top = max(1, *(high or low for low, high in bounds.values()))
    gauges = tuple(
        Gauge(
            LEARNERS[part],
            words.needed_text(low, high),
            low,
            low / top,
            Basis.EXACT if low == high else Basis.BOUND,
            stressed=part == "best",
            id=part,
        )
        for part, (low, high) in bounds.items()
    )
    least, enough = bounds["best"]
    verdict = f"On this family, no learner reaches the goal with fewer than {least:,}."
    if enough is None and found.standings[-1].m == scene.settings.reach:
        verdict += " Try a larger “Up to m”." if goal > 0 else ""
    return Gauges(
        title=f"Examples needed for a worst risk of {amount(goal)}",
        corner=_kind(gauges),
        gauges=gauges,
        notes=(verdict,) if least else (),
    )


def histogram(played: Played, player: str) -> Chart:
    solution, tally, outside = played.solution, played.runs.tally, played.runs.outside
    game, runs = solution.game, tally.runs
    law = np.array(played.law).reshape(-1, 2)
    unit, seen = tally.unit, tally.steps * float(tally.unit)
    least, most = (end * unit for end in tally.span or (0, 0))
    per_bar = max(1, math.ceil((most - least) / unit / _MOST_BARS))
    # A bar ends at the threshold, so that none holds both failures and successes.
    edge = least if game.threshold is None else math.floor(game.threshold / unit) * unit
    width, middle = float(per_bar * unit), float((per_bar - 1) * unit / 2)

    def binned(values: Floats, shares: Floats) -> tuple[Floats, Floats]:
        bars = np.ceil((values - float(edge) - min(1e-12, float(unit) / 2)) / width)
        places, which = np.unique(bars, return_inverse=True)
        totals = np.bincount(which, shares, len(places)).astype(np.float64)
        return float(edge) + places * width - middle, totals

    x, y = binned(seen, tally.counts / max(1, runs))
    failed = np.zeros(len(x), bool) if game.threshold is None else x > float(edge) + width / 4
    bars = partial(Series, basis=Basis.SIMULATED, bar_width=width, runs=runs)
    series = [
        bars(
            "simulated runs", style=Style.BARS, points=points_of(x[~failed], y[~failed]), id="runs"
        )
    ]
    if game.threshold is not None:
        points = points_of(x[failed], y[failed])
        series.append(bars("runs that fail", style=Style.MARKED_BARS, points=points, id="failures"))
    exact = binned(law[:, 0], law[:, 1])
    if len(law):
        series.append(Series("exact law", Basis.EXACT, Style.BEST, points_of(*exact), id="law"))
    name = "simulated " + ("mean excess" if game.threshold is None else "chance of failing")
    result = Figure("?", name, None, id="simulated", of="runs")
    if runs:
        risk, interval = estimate(game, tally)
        text = give_or_take(risk, interval)
        result = Figure(text, name, risk, Basis.SIMULATED, interval, "simulated", "runs")
    caption = "Each run draws a distribution from the prior, then a sample. ± is a 95% interval."
    top = min(1, round_up(max([0.1, *y, *exact[1]]) * 1.05, finely=True))
    return Chart(
        title=f"{player} against {'the hardest' if solution.bracket.closed else 'this'} prior",
        corner=counted(runs, "run"),
        caption=f"{caption} {words.left_the_class(outside, runs)}" if outside else caption,
        x=linear("excess error", float(least) - width, float(most) + width, 8, "excess error"),
        y=linear("share of runs", 0, top * 1.04, label="share of runs"),
        series=series,
        headlines=(result, _value(game, solution.bracket, "value")),
        min_size=(464, 300),
        natural_size=(490, 470),
    )

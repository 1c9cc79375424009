"""What `minimax` returns."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field

import numpy as np

from explorer.api.common.results import IF_ANY, Interval, Record, Result, record
from explorer.api.common.text import Part, Table
from explorer.labs.minimax import words
from explorer.labs.wording import amount, amount_interval, counted, hypotheses
from explorer.models.arrays import Bools, Floats, Ints
from explorer.models.minimax import runs as playing
from explorer.models.minimax.comparison import LEARNERS, Comparison
from explorer.models.minimax.differences import disagreements
from explorer.models.minimax.game import Game, as_digits
from explorer.models.minimax.samples import erm_answers, write_sample
from explorer.models.minimax.solution import Solution

_ROWS_SHOWN = 20


@record
class Choice(Record):
    labels: str
    hypothesis: str | None
    """None outside the class."""
    chance: float


@record
class Answers(Record):
    sample: str
    state: int
    """Its number in the learner's table."""
    optimal: tuple[Choice, ...]
    erm: tuple[Choice, ...]


@record
class Standing(Record):
    m: int
    bounds: Mapping[str, Interval | None]
    """On each learner's worst risk. None where that game is too large."""


@record
class Runs(Record):
    learner: str
    trials: int
    seed: int
    risk: float
    interval: Interval
    outside: int
    """How many answers left the class, in a game whose value asks that they stay."""


@record
class MinimaxResult(Result):
    """No learner's worst risk is under `lower`, and the one that was found has `upper`."""

    lower: float
    upper: float
    solved: bool
    """Whether the two are within a millionth of the value."""
    erm: float | None
    """The worst risk of ERM with fair ties. None if it tells apart too many samples."""
    distributions: tuple[str, ...]
    prior: Floats
    risks: Floats
    erm_risks: Floats | None
    uniform_prior: float
    """The lower bound that the uniform prior gives."""
    family: str
    m: int
    proper: bool
    threshold: float | None
    states: int
    differs: Answers | None
    """A sample on which ERM's answer would raise the worst risk, if one was found."""
    answers: Answers | None = field(default=None, metadata=IF_ANY)
    curves: tuple[Standing, ...] | None = field(default=None, metadata=IF_ANY)
    needed: Mapping[str, tuple[int, int | None]] | None = field(default=None, metadata=IF_ANY)
    """For each learner, bounds on the least m that reaches the goal."""
    runs: Runs | None = field(default=None, metadata=IF_ANY)

    _brief = ("lower", "upper", "erm")


def own_name(solution: Solution) -> str:
    return "optimal" if solution.bracket.closed else "learner found so far"


def result_of(
    solution: Solution,
    comparison: Comparison | None,
    goal: float | None,
    sample: Ints | None,
    played: tuple[str, int, playing.Runs] | None,
) -> MinimaxResult:
    game, erm = solution.game, solution.erm_risks
    differs = next((_answers(solution, each) for each in disagreements(solution, 1)), None)
    answers = None if sample is None else _answers(solution, sample)
    parts = list(_summary(solution))
    if shown := answers or differs:
        lead = "On the sample" if answers else "The two differ on the sample"
        parts += ["", f"{lead} {shown.sample or 'with no examples'} (state {shown.state}):"]
        parts += [
            f"  {own_name(solution)}: {_listed(shown.optimal)}",
            f"  ERM: {_listed(shown.erm)}",
        ]
    curves = needed = runs = None
    if comparison:
        curves = tuple(
            Standing(
                m=each.m,
                bounds={
                    name: (found.lower, found.upper) if found else None
                    for name, found in zip(LEARNERS, each.brackets, strict=True)
                },
            )
            for each in comparison.standings
        )
        rows = [
            (str(each.m), *(words.bracket_text(x, 4) if x else "too large" for x in each.brackets))
            for each in comparison.standings
        ]
        parts.append(Table(rows, ("m", *LEARNERS.values())))
        if (last := comparison.standings[-1].m) < game.m:
            parts.append(f"Time or size ran out after m = {last:,}.")
        if goal is not None:
            needed = {name: comparison.needed(name, goal) for name in LEARNERS}
            parts += ["", f"Examples needed for a worst risk of at most {amount(goal)}:"]
            parts += [f"  {LEARNERS[x]}: {words.needed_text(*m)}" for x, m in needed.items()]
    if played:
        name, seed, seen = played
        tally, outside = seen.tally, seen.outside
        risk, interval = playing.estimate(game, tally)
        runs = Runs(
            learner=name,
            trials=tally.runs,
            seed=seed,
            risk=risk,
            interval=interval,
            outside=outside,
        )
        parts += [
            "",
            f"Simulated: {name} against this prior has risk {amount(risk)} in "
            f"{counted(tally.runs, 'run')} (95% interval {amount_interval(interval)}).",
            *([words.left_the_class(outside, tally.runs)] if outside else []),
        ]
    return MinimaxResult(
        lower=solution.bracket.lower,
        upper=solution.bracket.upper,
        solved=solution.bracket.closed,
        erm=None if erm is None else float(erm.max()),
        distributions=tuple(name for name, _ in game.distributions),
        prior=solution.prior,
        risks=solution.risks,
        erm_risks=erm,
        uniform_prior=solution.uniform_risk,
        family=game.family,
        m=game.m,
        proper=game.proper,
        threshold=None if game.threshold is None else float(game.threshold),
        states=len(solution.keys),
        differs=differs,
        answers=answers,
        curves=curves,
        needed=needed,
        runs=runs,
        _parts=tuple(parts),
    )


def _summary(solution: Solution) -> Iterator[Part]:
    game, bracket, erm = solution.game, solution.bracket, solution.erm_risks
    count, best = len(solution.prior), words.best_name(game)
    yield (
        f"{hypotheses(len(game.rows))} on {counted(game.n, 'point')}, m = {game.m:,}. The family: "
        f"{words.family_name(game)} ({counted(count, 'distribution')})."
    )
    yield f"The worst {words.risk_name(game)}:"
    status = "" if bracket.closed else " (not solved: these are bounds)"
    yield f"  {best}: {words.bracket_text(bracket, 4)}{status}"
    if erm is not None:
        yield f"  ERM with fair ties: {words.risk_text(erm.max(), 4)}"
    yield f"Certificates: lower {amount(bracket.lower, 9)}, upper {amount(bracket.upper, 9)}."
    if not bracket.closed:
        yield words.unsolved(solution)
    yield words.SCOPE
    shown = np.sort(np.argsort(-solution.prior, kind="stable")[:_ROWS_SHOWN])
    rows = [
        (
            game.distributions[index][0],
            words.risk_text(solution.prior[index], 4),
            words.risk_text(solution.risks[index], 4),
            "" if erm is None else words.risk_text(erm[index], 4),
        )
        for index in shown
    ]
    ours = "risk of the best learner" if bracket.closed else "risk of the learner"
    yield Table(rows, ("distribution", words.prior_name(solution), ours, "risk of ERM"))
    if count > _ROWS_SHOWN:
        yield f"These are the {_ROWS_SHOWN} of {count:,} with the most weight."


def _answers(solution: Solution, counts: Ints) -> Answers:
    game, state = solution.game, int(solution.states_of(counts[None])[0])
    return Answers(
        sample=write_sample(counts.tolist(), game.table.points),
        state=state + 1,
        optimal=_choices(game, solution.choices(state)),
        erm=_choices(game, erm_answers(game.rows, counts)),
    )


def _choices(game: Game, pairs: Iterable[tuple[Bools, float]]) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            labels=as_digits(labels),
            hypothesis=game.name_of(labels) if game.in_class(labels) else None,
            chance=chance,
        )
        for labels, chance in pairs
    )


def _listed(choices: tuple[Choice, ...]) -> str:
    texts = [
        f"{each.labels} ({each.hypothesis or 'outside the class'})"
        + (f" with chance {amount(each.chance)}" if len(choices) > 1 else "")
        for each in choices[:6]
    ]
    return "; ".join(texts) + (f"; and {len(choices) - 6:,} more" if len(choices) > 6 else "")

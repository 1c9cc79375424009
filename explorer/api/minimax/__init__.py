"""The verb `minimax`."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Literal

from explorer.api.common.caller import Progress, counting, note
from explorer.api.common.inputs import learner_of, seconds_of
from explorer.api.common.numbers import Number, as_typed
from explorer.api.common.objects import LearnerLike, TableLike
from explorer.api.common.replacing import check_replacing
from explorer.api.common.tables import Columns, class_of
from explorer.api.minimax.inputs import counts_of, game_of
from explorer.api.minimax.result import MinimaxResult as MinimaxResult
from explorer.api.minimax.result import own_name, result_of
from explorer.files.disk import write_file
from explorer.models.errors import InputError
from explorer.models.minimax import solving
from explorer.models.minimax.comparison import GOAL
from explorer.models.minimax.runs import construction_of, play
from explorer.models.minimax.solution import Solution
from explorer.models.minimax.states import check_fits
from explorer.models.parameters import DEFAULT_SEED, RUNS, SEED
from explorer.worker.apart import run_apart
from explorer.worker.jobs import Monitor


def minimax(
    table: TableLike,
    *,
    m: Number,
    family: Literal["realizable", "noisy", "deterministic"] | None = None,
    margin: Number | None = None,
    marginal: str | Sequence[Number] | Iterable[str | Sequence[Number]] | None = None,
    distribution: TableLike | Iterable[TableLike] | None = None,
    improper: bool = False,
    threshold: Number | None = None,
    seconds: Number = 30,
    compare: bool = False,
    goal: Number | None = None,
    sample: str | Iterable[tuple[str | int, int]] | None = None,
    learner: LearnerLike | None = None,
    trials: Number | None = None,
    seed: Number = DEFAULT_SEED,
    patience: Number | None = None,
    save_learner: str | PathLike[str] | None = None,
    save_prior: str | PathLike[str] | None = None,
    force: bool = False,
    form: Literal["matrix", "sets", "edges"] = "matrix",
    transpose: bool = False,
    header: bool | None = None,
    columns: Columns | None = None,
    progress: Progress | None = None,
) -> MinimaxResult:
    """Find the learner with the smallest worst risk on a family, and the prior that proves it.

    `table` is a finite class, as for `inspect`. The adversary picks from a `family` (realizable
    unless given) with each `marginal`, or from your own `distribution`s. The risk is the mean
    excess error, or with a `threshold` the chance of exceeding it. After `seconds` it gives the
    certificates that it has.

    `compare` adds four learners against m, and `goal` the examples that each needs for a worst risk
    that small; these get `seconds` of their own. `sample` is m pairs of a point and a label to
    answer. `trials` runs the optimal learner, or another `learner`, against the prior.

    >>> thresholds = [[1] * ones + [0] * (8 - ones) for ones in range(9)]
    >>> explorer.minimax(thresholds, m=4, threshold="1/4")
    MinimaxResult(lower=0.0098877, upper=0.0098877, erm=0.0865043, ...)
    """
    budget, tell = seconds_of(seconds), counting(progress)
    read = class_of(table, form, transpose, header, columns)
    game = game_of(read, m, family, margin, marginal, distribution, improper, threshold)
    check_fits(replace(game))  # A copy, so that the solver is not sent its cached tables.
    aim = None if goal is None else float(GOAL.read(as_typed(goal)))
    counts = None if sample is None else counts_of(sample, game)
    player = None if learner is None else learner_of(learner, construction_of(game), patience)
    runs = RUNS.read_whole(RUNS.default if trials is None else as_typed(trials))
    start = SEED.read_whole(as_typed(seed))
    files = [
        *_destination(save_learner, "learner", force),
        *_destination(save_prior, "prior", force),
    ]
    if len({path.resolve() for path, _ in files}) < len(files):
        raise InputError("The learner and the prior cannot share a file. Give each its own.")

    def clock() -> Monitor:
        began, whole = time.monotonic(), int(100 * budget) + 1
        return Monitor(lambda: tell(min(whole, int(100 * (time.monotonic() - began))), whole))

    solution = run_apart(solving.solve, (game, budget), clock())
    if solution.erm_risks is None:
        note("note: ERM is left out, since it tells apart too many samples. Try a smaller m.")
    if counts is not None and solution.states_of(counts[None])[0] < 0:
        raise InputError("No distribution of this family can give that sample. Check its labels.")
    comparison = seen = None
    if compare or aim is not None:
        comparison = run_apart(solving.compare, (game, aim, budget), clock())
    if trials is not None or player is not None:
        for seen in play(solution, player, runs, start):
            tell(seen.tally.runs, runs)
    for path, write in files:
        write_file(path, write(solution))
    name = player.name if player else own_name(solution)
    played = None if seen is None else (name, start, seen)
    return result_of(solution, comparison, aim, counts, played)


def _destination(
    given: str | PathLike[str] | None, what: str, force: bool
) -> list[tuple[Path, Callable[[Solution], bytes]]]:
    if given is None:
        return []
    from explorer.files.minimax import is_of_a_game, writer_for

    write = writer_for(what, path := Path(given))
    check_replacing(path, force, "a solved game's learner or prior", is_of_a_game)
    return [(path, write)]

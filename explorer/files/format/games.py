"""The scene of a game, to its record and back. Its solution is worked out again."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from explorer.files.format import classes
from explorer.files.format.own_learners import Names
from explorer.files.format.schema import GameRunsRecord, MinimaxRecord
from explorer.labs.minimax import edits
from explorer.labs.minimax.scene import MinimaxScene
from explorer.models.errors import InputError, quoted
from explorer.models.minimax.game import Game
from explorer.models.minimax.runs import Runs, no_runs, runs_topic
from explorer.models.own.learner import OwnLearner


def game_record(scene: MinimaxScene, names: Names) -> MinimaxRecord:
    return MinimaxRecord(
        lab="minimax",
        table=classes.class_record(scene.table),
        settings=scene.settings,
        distributions={name: classes.distribution_record(d) for name, d in scene.distributions},
        learners=list(map(names, scene.own)),
        runs=dict(_runs_records(scene, names)),
    )


def _runs_records(scene: MinimaxScene, names: Names) -> Iterator[tuple[str, GameRunsRecord]]:
    """They come from the notebooks alone: saving never runs a learner."""
    for learner in scene.own:
        kept = learner.recall(runs_topic(scene.game, scene.settings.seed), hearsay=True)
        if isinstance(kept, Runs):
            record = GameRunsRecord(
                prior=kept.prior.tolist(),
                outside=kept.outside,
                steps=kept.tally.steps.tolist(),
                counts=kept.tally.counts.tolist(),
                first_runs=kept.tally.first_runs.tolist(),
            )
            yield names(learner), record


def _read_runs(record: GameRunsRecord, game: Game) -> Runs:
    game.check_size()
    prior, count = np.array(record.prior), len(game.distributions)
    if len(prior) != count or abs(prior.sum() - 1) > 1e-6:
        raise InputError(f"The prior of its runs needs {count:,} weights that add up to 1.")
    empty, columns = no_runs(game, prior).tally, (record.steps, record.counts, record.first_runs)
    steps, counts, firsts = (np.array(each, dtype=np.int64) for each in columns)
    least, most = empty.span or (0, 0)
    if not 0 < len(steps) == len(counts) == len(firsts):
        flaw = "their steps, counts and first_runs are empty or differ in length"
    elif (np.diff(steps) <= 0).any() or not least <= steps[0] <= steps[-1] <= most:
        flaw = "their steps must rise, and be excess errors that a classifier can have"
    elif record.outside > counts.sum():
        flaw = "more are outside the class than were run"
    else:
        tally = replace(empty, steps=steps, counts=counts, first_runs=firsts)
        return Runs(prior, tally, record.outside)
    raise InputError(f"Its runs are inconsistent: {flaw}.")


def read_game_scene(record: MinimaxRecord, own: Mapping[str, OwnLearner]) -> MinimaxScene:
    table, chosen = classes.read_class(record.table), record.settings
    named = tuple(
        (name, classes.read_distribution(each, table.points))
        for name, each in record.distributions.items()
    )
    for name, each in named:
        if not each.total:
            raise InputError(f"The weights of the distribution {quoted(name)} are all 0.")
    for name in record.learners:
        if name not in own:
            raise InputError(f"The file has no code for the learner {quoted(name)}.")
    scene = MinimaxScene(table, chosen, named, tuple(own[name] for name in record.learners))
    for name, runs in record.runs.items():
        if name not in record.learners:
            raise InputError(f"It has runs of {quoted(name)}, which is no learner of its own.")
        own[name].notebook.file(runs_topic(scene.game, chosen.seed), _read_runs(runs, scene.game))
    if chosen.shapes is None:
        return scene
    # The saved table counts. It is the family's only if it still equals the family's.
    built = edits.with_shapes(scene, chosen.shapes, dict(chosen.values))
    if built.table == table:
        return scene.but(values=built.settings.values)
    return scene.but(shapes=None, values=())

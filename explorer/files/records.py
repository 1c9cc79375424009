"""Scenes to records and back. Reading checks that a record could be true."""

from dataclasses import fields
from fractions import Fraction

import numpy as np

from explorer.files import class_records as classes
from explorer.files.schema import (
    AnyRecord,
    ExperimentRecord,
    FundamentalRecord,
    InspectorRecord,
    PinnedRecord,
    RatesRecord,
    SceneRecord,
    ShatterRecord,
    ShownRecord,
    TablesRecord,
    TallyRecord,
)
from explorer.labs.class_scenes import Arrangement, InspectorScene, ShatterScene
from explorer.labs.experiment_lab import TABS
from explorer.labs.fundamental.scene import FundamentalScene
from explorer.labs.rates.scene import RatesScene
from explorer.labs.registry import find_lab, lab_of
from explorer.labs.scene import EXPERIMENT_TAB, AnyScene, Result, Scene, Showing
from explorer.models.constructions.custom import Custom
from explorer.models.errors import InputError, quoted
from explorer.models.experiment import Experiment, make_experiment, read_threshold
from explorer.models.finite.tables import FiniteClass
from explorer.models.learners import make_learner
from explorer.models.numbers import read_fraction
from explorer.models.parameters import DELTA, RUNS, SEED
from explorer.models.signs import as_bools, as_signs, read_signs
from explorer.models.simulation import Run, Simulation
from explorer.models.stepping import MOST_STEPS
from explorer.models.tally import Tally


def scene_record(scene: AnyScene) -> AnyRecord:
    if isinstance(scene, ShatterScene):
        return classes.shatter_record(scene)
    if isinstance(scene, InspectorScene):
        return classes.inspector_record(scene)
    if isinstance(scene, RatesScene):
        return RatesRecord(lab="rates", settings=scene)
    if isinstance(scene, FundamentalScene):
        return FundamentalRecord(lab="fundamental", settings=scene)
    stage = scene.stage
    showing, pinned = scene.showing, scene.pinned
    run = showing.run_of(scene.simulation)
    return SceneRecord(
        lab=scene.lab,
        experiment=_experiment_record(scene.experiment),
        rivals=[rival.name for rival in scene.simulation.rivals],
        seed=str(scene.simulation.seed),
        threshold=None if scene.own_threshold is None else str(scene.own_threshold),
        delta=str(scene.delta),
        target_runs=scene.target_runs,
        tallies=[_tally_record(tally) for tally in scene.tallies],
        shown=ShownRecord(
            run=run.number,
            by_hand=showing.by_hand,
            truth=as_signs(run.truths[0]),
            sample={name: counts[0].tolist() for name, counts in run.samples.columns().items()},
            uncovered=showing.uncovered,
            hidden=showing.hidden,
            cut=showing.cut,
            focus=showing.focus,
        ),
        stage_points=classes.arrangement_record(stage) if isinstance(stage, Arrangement) else None,
        stage_table=classes.class_record(stage) if isinstance(stage, FiniteClass) else None,
        origin=scene.origin,
        tab=scene.tab,
        adversary=scene.adversary,
        sample_size=scene.sample_size,
        proof=scene.proof,
        pinned=None
        if pinned is None
        else PinnedRecord(
            experiment=_experiment_record(pinned.experiment),
            seed=str(pinned.seed),
            threshold=str(pinned.threshold),
            tally=_tally_record(pinned.tally),
        ),
    )


def read_scene(record: AnyRecord) -> AnyScene:
    if isinstance(record, ShatterRecord):
        return classes.read_shatter_scene(record)
    if isinstance(record, InspectorRecord):
        return classes.read_inspector_scene(record)
    if isinstance(record, RatesRecord | FundamentalRecord):
        return record.settings
    lab, experiment = find_lab(record.lab), _read_experiment(record.experiment)
    if lab_of(experiment.construction) is not lab:
        raise InputError(f"The lab {lab.id} cannot show {experiment.construction.id}.")
    tabs = [EXPERIMENT_TAB, *(TABS if lab_of(experiment.construction).has_tabs else ())]
    if record.tab not in tabs:
        raise InputError(f"This lab has no tab {quoted(record.tab)}. It has {', '.join(tabs)}.")
    rivals = tuple(make_learner(name, experiment.construction) for name in record.rivals)
    if len({learner.id for learner in (experiment.learner, *rivals)}) <= len(rivals):
        raise InputError("It lists one learner twice.")
    if len(record.tallies) != 1 + len(rivals) or len({each.runs for each in record.tallies}) != 1:
        raise InputError("It needs one tally for each learner, all of the same number of runs.")
    return Scene(
        lab=lab.id,
        simulation=Simulation(experiment, SEED.read_whole(record.seed), rivals),
        tallies=tuple(_read_tally(tally, experiment) for tally in record.tallies),
        target_runs=RUNS.read_whole(record.target_runs),
        own_threshold=read_threshold(record.threshold),
        delta=DELTA.read(record.delta),
        showing=_read_showing(record.shown, experiment),
        pinned=None if record.pinned is None else _read_pinned(record.pinned),
        stage=_read_stage(record, experiment),
        origin=record.origin,
        tab=record.tab,
        adversary=record.adversary,
        sample_size=record.sample_size,
        proof=record.proof,
    )


def _experiment_record(experiment: Experiment) -> ExperimentRecord:
    custom, tables = experiment.construction, None
    if isinstance(custom, Custom):
        tables = TablesRecord(
            hypotheses=classes.class_record(custom.hypotheses),
            distribution=classes.distribution_record(custom.distribution),
        )
    return ExperimentRecord(
        tables=tables,
        construction=experiment.construction.id,
        parameters={name: str(value) for name, value in experiment.construction.given.items()},
        m=experiment.m,
        learner=experiment.learner.name,
        ties=experiment.ties.value,
        truth=experiment.truth,
    )


def _read_experiment(record: ExperimentRecord) -> Experiment:
    given: dict[str, object] = dict(record.parameters)
    if record.tables:
        given["hypotheses"] = table = classes.read_class(record.tables.hypotheses)
        given["distribution"] = classes.read_distribution(record.tables.distribution, table.points)
    return make_experiment(
        record.construction, given, record.m, record.learner, record.ties, record.truth
    )


def _tally_record(tally: Tally) -> TallyRecord:
    return TallyRecord(
        runs=tally.runs,
        unit=str(tally.unit),
        steps=tally.steps.tolist(),
        counts=tally.counts.tolist(),
        first_runs=tally.first_runs.tolist(),
    )


def _read_tally(record: TallyRecord, experiment: Experiment) -> Tally:
    construction = experiment.construction
    steps, counts, firsts = (
        np.array(column, dtype=np.int64)
        for column in (record.steps, record.counts, record.first_runs)
    )
    lowest, highest = construction.excess_range
    if record.unit != str(construction.unit):
        flaw = f"its unit is {quoted(record.unit)}, but these settings give {construction.unit}"
    elif not len(steps) == len(counts) == len(firsts):
        flaw = "its steps, counts and first_runs differ in length"
    elif counts.sum() != record.runs:
        flaw = f"its counts add up to {counts.sum():,}, but it claims {record.runs:,} runs"
    elif (np.diff(steps) <= 0).any():
        flaw = "its steps are not in rising order"
    elif len(steps) and not lowest <= steps[0] <= steps[-1] <= highest:
        flaw = "it holds an excess error that no classifier can have"
    elif (firsts >= record.runs).any():
        flaw = "it names a run beyond its last"
    else:
        return Tally(construction.unit, steps, counts, firsts)
    raise InputError(f"A tally is inconsistent: {flaw}.")


def _read_showing(record: ShownRecord, experiment: Experiment) -> Showing:
    construction = experiment.construction
    truth = read_signs(record.truth, construction.hidden_signs, "The truth on show")
    columns = [field.name for field in fields(construction.sample_type)]
    lengths = {len(counts) for counts in record.sample.values()}
    if set(record.sample) != set(columns) or lengths != {construction.sites}:
        raise InputError(
            f"The sample on show needs {', '.join(columns)}, with {construction.sites:,} each."
        )
    samples = construction.sample_type(
        **{name: np.array([counts], dtype=np.int64) for name, counts in record.sample.items()}
    )
    run = Run(record.run, as_bools(truth)[None], samples)
    flaw = construction.flaw_in(run.truths, samples, experiment.m)
    if experiment.truth not in (None, truth):
        flaw = "its truth is not the fixed truth"
    if record.uncovered is not None and record.uncovered > min(experiment.m, MOST_STEPS):
        flaw = f"{record.uncovered:,} of its examples cannot be uncovered"
    if flaw:
        raise InputError(f"The sample on show is inconsistent: {flaw}.")
    return Showing(
        record.run, run, record.by_hand, record.uncovered, record.hidden, record.cut, record.focus
    )


def _read_pinned(record: PinnedRecord) -> Result:
    if abs(read_fraction(record.threshold)) > 1:
        raise InputError(
            f"The pinned threshold {quoted(record.threshold)} is not a fraction from -1 to 1."
        )
    experiment = _read_experiment(record.experiment)
    return Result(
        experiment,
        SEED.read_whole(record.seed),
        Fraction(record.threshold),
        _read_tally(record.tally, experiment),
    )


def _read_stage(record: SceneRecord, experiment: Experiment) -> Arrangement | FiniteClass | None:
    d = experiment.construction.sites
    if record.stage_points:
        points = classes.read_arrangement(record.stage_points)
        if len(points.points) == d and points.shapes.count(points.points) == 2**d:
            return points
    elif record.stage_table:
        table = classes.read_class(record.stage_table)
        if len(table.points) == d and len(np.unique(table.matrix, axis=0)) == 2**d:
            return table
    else:
        return None
    raise InputError(f"Its stage is not a shattered set of {d:,} points.")

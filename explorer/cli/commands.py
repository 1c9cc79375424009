"""What each command does. Qt and pydantic load only in the commands that need them."""

from argparse import Namespace
from dataclasses import replace

from explorer.cli import reports
from explorer.cli.display import require_display
from explorer.cli.experiments import read_experiment
from explorer.cli.output import progress, show
from explorer.files.named import open_named
from explorer.labs.registry import OPENING_LAB, find_lab, lab_of
from explorer.labs.scene import MOST_RIVALS, Scene, Session
from explorer.labs.script import NO_SCRIPT
from explorer.models.errors import InputError, quoted
from explorer.models.experiment import read_threshold
from explorer.models.laws import exact_law
from explorer.models.learners import make_learner
from explorer.models.parameters import RUNS, SEED
from explorer.models.simulation import Simulation
from explorer.worker.sampling import count_runs


def list_all(options: Namespace) -> None:
    show(reports.catalogue(), options.json)


def exact(options: Namespace) -> None:
    if len(options.learner or []) > 1:
        raise InputError("exact takes one --learner. To compare several, use simulate.")
    experiment, threshold = read_experiment(options), read_threshold(options.threshold)
    if threshold is None:
        threshold = experiment.construction.default_threshold
    show(reports.exact(experiment, exact_law(experiment), threshold), options.json)


def simulate(options: Namespace) -> None:
    experiment = read_experiment(options)
    names = (options.learner or [])[1:]
    rivals = tuple(make_learner(name, experiment.construction) for name in names)
    ids = {learner.id for learner in (experiment.learner, *rivals)}
    if len(rivals) > MOST_RIVALS or len(ids) <= len(rivals):
        raise InputError(f"--learner may name up to {MOST_RIVALS + 1} learners, each kind once.")
    simulation = Simulation(experiment, SEED.read_whole(options.seed), rivals)
    scene = Scene(
        lab=lab_of(experiment.construction).id,
        simulation=simulation,
        tallies=simulation.empty_tallies(),
        target_runs=RUNS.read_whole(options.trials),
        own_threshold=read_threshold(options.threshold),
    )
    if options.save is None:
        scene = _sampled(scene)
    else:
        from explorer.files.disk import check_destination
        from explorer.files.sessions import save_session

        if options.save.suffix.lower() != ".json":
            raise InputError(f"Cannot save to {quoted(options.save.name)}: it must end in .json.")
        check_destination(options.save)
        scene = _sampled(scene)
        save_session(Session((scene,)), options.save)
    show(reports.simulated(scene), options.json)


def window(options: Namespace) -> None:
    if options.session and options.lab:
        raise InputError("Give a session or --lab, not both.")
    session, path = open_named(options.session or find_lab(options.lab or OPENING_LAB.id).id)
    first = session.scenes[0]
    if options.run and isinstance(first, Scene):
        first = replace(first, target_runs=int(RUNS.high))
    require_display()
    from explorer.views.app import run_window

    only_a_lab = path is None and session.scripts == (NO_SCRIPT,)
    running = options.run or only_a_lab or not isinstance(first, Scene) or first.finished
    run_window(
        replace(session, scenes=(first, *session.scenes[1:])), path, running, options.present
    )


def _sampled(scene: Scene) -> Scene:
    with progress("Runs", scene.target_runs) as on_progress:
        return replace(scene, tallies=count_runs(scene.simulation, scene.target_runs, on_progress))

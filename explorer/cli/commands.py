"""What each command does. Qt and pydantic load only in the commands that need them."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from explorer.cli import reports
from explorer.cli.display import require_display, require_qt_libraries
from explorer.cli.experiments import read_experiment
from explorer.cli.output import progress, show
from explorer.labs.registry import LABS, OPENING_LAB, find_lab, lab_of
from explorer.labs.scene import EXPERIMENT_TAB, MOST_RIVALS, Scene, Session
from explorer.models.errors import InputError, quoted
from explorer.models.experiment import read_threshold
from explorer.models.laws import exact_law
from explorer.models.learners import make_learner
from explorer.models.parameters import RUNS, SEED, Parameter
from explorer.models.simulation import Simulation
from explorer.worker.sampling import count_runs

_WIDTH = Parameter("the width", "", "", low=960, high=8192, whole=True)
_HEIGHT = Parameter("the height", "", "", low=540, high=8192, whole=True)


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


def export(options: Namespace) -> None:
    from explorer.files.disk import check_destination, write_file

    out: Path = options.out
    if out.suffix.lower() != ".png":
        raise InputError(f"Cannot export to {quoted(out.name)}: the name must end in .png.")
    check_destination(out)
    width, _, height = options.size.lower().replace("×", "x").partition("x")
    size = _WIDTH.read_whole(width), _HEIGHT.read_whole(height)
    scenes = _session(options.session)[0].scenes
    if options.scene is not None:
        which = Parameter("--scene", "", "", low=1, high=len(scenes), whole=True)
        scenes = (scenes[which.read_whole(options.scene) - 1],)

    require_qt_libraries()
    from explorer.views.export import png_without_window

    written = []
    for number, scene in enumerate(scenes, start=1):
        if isinstance(scene, Scene) and scene.tab == EXPERIMENT_TAB and not scene.runs:
            scene = _sampled(replace(scene, target_runs=RUNS.read_whole(RUNS.default)))
        path = out if len(scenes) == 1 else out.with_stem(f"{out.stem}-{number}")
        write_file(path, png_without_window(scene, size, options.theme))
        written.append(path)
    show(reports.exported(written), options.json)


def window(options: Namespace) -> None:
    if options.session and options.lab:
        raise InputError("Give a session or --lab, not both.")
    session, path = _session(options.session or find_lab(options.lab or OPENING_LAB.id).id)
    first = session.scenes[0]
    if options.run and isinstance(first, Scene):
        first = replace(first, target_runs=int(RUNS.high))
    require_display()
    from explorer.views.app import run_window

    running = options.run or path is None or not isinstance(first, Scene) or first.finished
    run_window(Session((first, *session.scenes[1:])), path, running)


def _session(name: str) -> tuple[Session, Path | None]:
    if name in LABS:
        return Session((LABS[name].opening_scene(),)), None
    from explorer.files.sessions import open_session

    try:
        return open_session(Path(name)), Path(name)
    except InputError as error:
        if "." in name:
            raise
        raise InputError(f"{error} Nor is it a lab: {', '.join(LABS)}.") from None


def _sampled(scene: Scene) -> Scene:
    with progress("Runs", scene.target_runs) as on_progress:
        return replace(scene, tallies=count_runs(scene.simulation, scene.target_runs, on_progress))

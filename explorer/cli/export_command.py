"""The `export` command."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from explorer.cli import reports
from explorer.cli.commands import _sampled
from explorer.cli.display import require_qt_libraries
from explorer.cli.experiments import add_json
from explorer.cli.output import show
from explorer.files.named import open_named
from explorer.labs.scene import EXPERIMENT_TAB, Scene
from explorer.models.errors import InputError, quoted
from explorer.models.parameters import RUNS, Parameter

DESCRIPTION = "Draw a session as a picture."
_WIDTH = Parameter("the width", "", "", low=960, high=8192, whole=True)
_HEIGHT = Parameter("the height", "", "", low=540, high=8192, whole=True)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("session", metavar="SESSION", help="a saved file or a lab's id")
    add("out", metavar="OUT.png", type=Path)
    add("--scene", metavar="N", help="export only this scene, counting from 1")
    add("--size", metavar="WxH", default="1920x1080", help="in pixels; default: %(default)s")
    add("--theme", default="light", help="light (default) or dark")
    add_json(parser)


def run(options: Namespace) -> None:
    from explorer.files.disk import check_destination, write_file

    out: Path = options.out
    if out.suffix.lower() != ".png":
        raise InputError(f"Cannot export to {quoted(out.name)}: the name must end in .png.")
    check_destination(out)
    width, _, height = options.size.lower().replace("×", "x").partition("x")
    size = _WIDTH.read_whole(width), _HEIGHT.read_whole(height)
    scenes = open_named(options.session)[0].scenes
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

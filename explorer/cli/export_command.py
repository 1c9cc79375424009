"""The `export` command."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from explorer.cli import reports
from explorer.cli.display import require_qt_libraries
from explorer.cli.experiments import add_json
from explorer.cli.output import progress, show
from explorer.files.exports.request import FORMATS, Request, read_place
from explorer.files.exports.sizes import SIZES
from explorer.files.named import open_named
from explorer.labs.script import MOST_PANELS

DESCRIPTION = "Write a session as pictures, a PDF, a handout, its numbers or a GIF."


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("session", metavar="SESSION", help="a saved file, or a lab's or a lecture's id")
    add("out", metavar="OUT", type=Path, help=f"its ending gives the format: {', '.join(FORMATS)}")
    add("--scene", metavar="N", help="export only this scene, counting from 1")
    add("--panel", metavar="N", help="export only this panel, counting from 1")
    add("--size", help=f"WxH in pixels or one of {', '.join(SIZES)}; default: 16:9, 1920x1080")
    add("--theme", default="light", help="light (default), dark or projector")
    add("--notes", action="store_true", help="include the private notes")
    add("--worksheet", action="store_true", help="keep covered the answers that start hidden")
    add_json(parser)


def run(options: Namespace) -> None:
    session = open_named(options.session)[0]
    request = Request(
        session,
        options.out,
        scene=_place("--scene", options.scene, len(session.scenes)),
        panel=_place("--panel", options.panel, MOST_PANELS),
        size=options.size,
        theme=options.theme,
        notes=options.notes,
        worksheet=options.worksheet,
    )
    require_qt_libraries()
    from explorer.views.exporting.headless import export

    with progress("Scenes", len(request.numbers)) as on_progress:
        done = export(request, on_progress)
    for remark in () if options.json else done.remarks:
        print(f"pac-explorer: {remark}", file=sys.stderr)
    show(reports.exported(list(done.files), done.remarks), options.json)


def _place(flag: str, given: str | None, most: int) -> int | None:
    return None if given is None else read_place(flag, given, most)

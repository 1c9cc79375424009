"""The `check` command."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from explorer.cli.experiments import add_json
from explorer.cli.output import progress
from explorer.models.errors import InputError
from explorer.models.parameters import Parameter

if TYPE_CHECKING:
    from explorer.files.homework import FileCheck, SceneCheck

DESCRIPTION = "Check that saved sessions hold results that fit their settings."
_SECONDS = Parameter("--seconds", "", "", low=0, high=86_400)
_COLUMNS = (
    "file",
    "file ok",
    "scene",
    "title",
    "lab",
    "settings",
    "role",
    "learner",
    "seed",
    "runs",
    "threshold",
    "simulated mean",
    "mean: 95% interval from",
    "mean: 95% interval to",
    "exact mean",
    "simulated failure",
    "failure: 95% interval from",
    "failure: 95% interval to",
    "exact failure",
    "compared with",
    "replays",
    "partly checked",
    "problems",
)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sessions", metavar="SESSION", nargs="+", help="a saved file, or a folder of them")
    add("--seconds", metavar="S", default=10, help="the budget for each file; default: %(default)s")
    add("--csv", action="store_true", help="print CSV, a row for each tally")
    add_json(parser)


def run(options: Namespace) -> int:
    from explorer.cli.check_table import print_table
    from explorer.files.homework import check_sessions
    from explorer.files.spreadsheet import safe_csv

    if options.csv and options.json:
        raise InputError("--csv and --json cannot both be given. Choose one.")
    seconds = float(_SECONDS.read(options.seconds))
    with progress("Checking", 100) as advance:
        files = check_sessions(
            options.sessions, seconds, lambda done, total: advance(100 * done // total)
        )
    if options.csv:
        rows = ([row.get(name) for name in _COLUMNS] for file in files for row in _records(file))
        sys.stdout.buffer.write(safe_csv(_COLUMNS, rows))
    elif options.json:
        print(json.dumps(_for_scripts(files), allow_nan=False))
    else:
        print_table(files)
    return 0 if all(file.ok for file in files) else 1


def _for_scripts(files: Sequence["FileCheck"]) -> dict[str, object]:
    from explorer.files.homework import FALSE_ALARM

    def scene_object(scene: "SceneCheck") -> dict[str, object]:
        return {
            "number": scene.number,
            "lab": scene.lab or None,
            "title": scene.title,
            "settings": scene.settings,
            "results": [
                {**asdict(tally), "threshold": float(tally.threshold)} for tally in scene.tallies
            ],
            "problems": scene.problems,
            "partly_checked": scene.partly_checked,
        }

    return {
        "files": [
            {
                "path": str(file.path),
                "ok": file.ok,
                "problems": file.problems,
                "partly_checked": file.partly_checked,
                "title": file.title,
                "scenes": [scene_object(scene) for scene in file.scenes if not scene.left],
                "left": [scene_object(scene) for scene in file.scenes if scene.left],
            }
            for file in files
        ],
        "false_alarm": FALSE_ALARM,
    }


def _records(file: "FileCheck") -> Iterator[dict[str, str | int | float | None]]:
    of_file = {"file": str(file.path), "file ok": _yes(file.ok)}
    if file.fault:
        yield {**of_file, "problems": file.fault}
    for scene in file.scenes:
        of_scene: dict[str, str | int | float | None] = {
            **of_file,
            "scene": scene.place,
            "title": scene.title,
            "lab": scene.lab,
            "settings": "; ".join(scene.settings),
            "partly checked": _yes(scene.unread),
            "problems": scene.fault,
        }
        if not scene.tallies:
            yield of_scene
        for tally in scene.tallies:
            mean, failure = (
                ends or (None, None) for ends in (tally.mean_interval, tally.failure_interval)
            )
            yield {
                **of_scene,
                "settings": "; ".join(tally.settings),
                "role": tally.role,
                "learner": tally.learner,
                "seed": tally.seed,
                "runs": tally.runs,
                "threshold": float(tally.threshold),
                "simulated mean": tally.mean,
                "mean: 95% interval from": mean[0],
                "mean: 95% interval to": mean[1],
                "exact mean": tally.exact_mean,
                "simulated failure": tally.failure,
                "failure: 95% interval from": failure[0],
                "failure: 95% interval to": failure[1],
                "exact failure": tally.exact_failure,
                "compared with": tally.compared_with,
                "replays": None if tally.replays is None else _yes(tally.replays),
                "partly checked": _yes(tally.partly_checked),
                "problems": " ".join(tally.problems),
            }


def _yes(truth: bool) -> str:
    return "yes" if truth else "no"

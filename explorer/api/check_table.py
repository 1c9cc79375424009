"""What `check` says to people."""

import re
from collections.abc import Iterator, Sequence

from explorer.api.caller import spelt
from explorer.api.text import Part, Table
from explorer.files.homework import FileCheck, SceneCheck, TallyCheck
from explorer.labs.wording import (
    amount,
    counted,
    give_or_take,
    percent,
    percent_interval,
)
from explorer.models.learners import LEARNERS

_NO_TIME, _OWN_CODE = "time ran out", "a user's learner"
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def check_parts(files: Sequence[FileCheck]) -> tuple[Part, ...]:
    rows: list[list[str]] = []
    ends = []
    for file in files:
        rows += (
            ["\n".join(_UNPRINTABLE.sub(" ", line) for line in cell) for cell in row]
            for row in _rows(file)
        )
        ends.append(len(rows))
    headings = ("file", "scene", "settings", "results", "problems")
    return Table(rows, headings, ends), "", *_notes(files)


def _notes(files: Sequence[FileCheck]) -> Iterator[str]:
    faulty, partly = sum(not file.ok for file in files), sum(file.partly_checked for file in files)
    summary = f"{counted(len(files), 'file')}: {faulty or 'none'} with a problem"
    yield summary + (f", {partly} partly checked." if partly else ".")
    tallies = [tally for file in files for scene in file.scenes for tally in scene.tallies]
    if any(tally.runs for tally in tallies):
        yield "Results are simulated, with 95% intervals, unless they say exact."
    reasons = {why for file in files for scene in file.scenes for why in _why_partly(scene)}
    if _OWN_CODE in reasons:
        yield (
            "A user's learner is never run here. Its counts must add up and, where every learner "
            "has a floor, must not lie far under it."
        )
    if _NO_TIME in reasons:
        yield f"Where time ran out, give {spelt('seconds')} a larger value."
    if any(tally.replays is False for tally in tallies):
        yield "A seed can give other counts under another NumPy. That alone is no problem."


def _why_partly(scene: SceneCheck) -> list[str]:
    kinds = (tally.learner.partition(":")[0] for tally in scene.tallies if tally.partly_checked)
    reasons = [_NO_TIME if kind in LEARNERS else _OWN_CODE for kind in kinds]
    return list(dict.fromkeys([_NO_TIME] * scene.unread + reasons))


def _rows(file: FileCheck) -> Iterator[tuple[list[str], ...]]:
    """Each cell is a list of lines."""
    name = [str(file.path)]
    if file.fault:
        yield name, [], [], [], [file.fault]
    for scene in file.scenes:
        verdict = list(scene.problems) or ["none" + " so far" * scene.partly_checked]
        yield (
            name,
            [f"{scene.place} {scene.title}"],
            [", ".join(filter(None, (scene.lab, *scene.settings)))],
            [line for tally in scene.tallies for line in _result(tally)],
            verdict + [f"partly checked: {why}" for why in _why_partly(scene)],
        )


def _result(tally: TallyCheck) -> list[str]:
    if tally.mean is None or tally.failure is None or tally.failure_interval is None:
        return []
    mean = amount(tally.mean)
    if tally.mean_interval and tally.mean_interval[1] > tally.mean:
        mean = give_or_take(tally.mean, tally.mean_interval[1] - tally.mean)
    basis = percent_interval(*tally.failure_interval)
    if tally.exact_failure is not None:
        basis += f"; exact {percent(tally.exact_failure, tally.resolution or 0)}"
    replay = {True: "; replays exactly", False: "; its seed gives other counts", None: ""}
    return [
        f"{'pinned ' * (tally.role == 'pinned')}{tally.learner}: mean {mean}, "
        f"{percent(tally.failure)} fail ({basis}){replay[tally.replays]}"
    ]

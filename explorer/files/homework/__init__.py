"""Check saved sessions: that they can be read, and that their results fit their settings."""

from collections.abc import Callable, Iterable
from pathlib import Path

from explorer.files.homework.comparing import FALSE_ALARM, Comparison, Laws, compare
from explorer.files.homework.finding import find_files
from explorer.files.homework.reading import Entry, read_entries
from explorer.files.homework.results import FileCheck, SceneCheck, TallyCheck
from explorer.labs.registry import settings_in
from explorer.labs.scene import Scene
from explorer.labs.staging import title_of
from explorer.models.errors import InputError

__all__ = ["FALSE_ALARM", "FileCheck", "SceneCheck", "TallyCheck", "check_sessions"]

_LEAST_SECONDS_FOR_READING = 10.0
"""Even with no time for laws, the tallies are added up."""


def check_sessions(
    names: Iterable[str | Path],
    seconds: float = 10.0,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[FileCheck, ...]:
    """Files, and the .json files in folders. `seconds` is the budget for each file's tallies.

    Raises InputError only if there is nothing to check.
    """
    found, checks = find_files(names), []
    laws: Laws = {}
    for path, fault in found.items():
        checks.append(FileCheck(path, fault=fault) if fault else _check(path, laws, seconds))
        on_progress(len(checks), len(found))
    return tuple(checks)


def _check(path: Path, laws: Laws, seconds: float) -> FileCheck:
    try:
        title, entries = read_entries(path, max(seconds, _LEAST_SECONDS_FOR_READING))
        comparisons = [_comparisons(entry) for entry in entries]
        compare([each for some in comparisons for each in some], laws, seconds)
        return FileCheck(path, title, tuple(map(_scene_check, entries, comparisons)))
    except InputError as error:
        return FileCheck(path, fault=str(error))
    except Exception as error:  # One odd file must not cost the results of a whole class.
        cause = f"{type(error).__name__}: {str(error)[:200]}"
        return FileCheck(path, fault=f"PAC Explorer failed on this file ({cause}).")


def _comparisons(entry: Entry) -> list[Comparison]:
    scene = entry.slide and entry.slide.scene
    if not isinstance(scene, Scene):
        return []
    own, *rivals = scene.results
    pinned = [Comparison("pinned", scene.pinned)] if scene.pinned else []
    return [Comparison("learner", own), *(Comparison("rival", each) for each in rivals), *pinned]


def _scene_check(entry: Entry, comparisons: list[Comparison]) -> SceneCheck:
    if entry.slide is None:
        return SceneCheck(
            number=entry.number, left=entry.left, fault=entry.fault, unread=not entry.fault
        )
    return SceneCheck(
        number=entry.number,
        left=entry.left,
        lab=entry.slide.scene.lab,
        title=title_of(entry.slide),
        settings=tuple(settings_in(entry.slide.scene)),
        tallies=tuple(each.outcome() for each in comparisons),
    )

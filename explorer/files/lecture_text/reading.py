"""From a lecture's TOML to a session. Every refusal names its line."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from explorer.files.lecture_text.entries import (
    LectureEntry,
    SceneEntry,
    Shown,
    StepEntry,
    TaskEntry,
)
from explorer.files.lecture_text.lines import Place, line_of
from explorer.labs.lecture_keys import LectureKeys
from explorer.labs.registry import find_lab, with_settings
from explorer.labs.scene import Scene
from explorer.models.errors import InputError, check_choice, quoted
from explorer.session.document import MOST_SCENES, Session
from explorer.session.homework.keys import check_task
from explorer.session.homework.tasks import Task, Vary, check_homework
from explorer.session.homework.variants import check_variants
from explorer.session.proofreading import check_mark, check_words
from explorer.session.script import Mark, Script, Step, check_count, check_length
from explorer.session.slide import Slide
from explorer.session.stage_controls import control_labels

_KINDS = {
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "list_type": "a list",
    "dict_type": "a table",
    "model_type": "a table",
}
_WORDS = ("title", "question", "answer", "formula", "notes")
_EATEN = re.compile("[\b\f\r]|\t(?=au|ext|heta|imes|o\\b|frac|ilde)")
"""What TOML makes of \\beta, \\frac, \\rho or \\tau between double quotes."""
_IN_DOLLARS = re.compile(r"\$\$[^$]*\$\$|\$([^$]*)\$")
_EATEN_IN_A_FORMULA = re.compile(r"\n(?:u|e|eq|ot|otin|abla)\b")
_BACKSLASHES = "Put text that has backslashes between single quotes."


class _Fault(Exception):
    def __init__(self, place: Place, message: str) -> None:
        self.place, self.message = place, message


def read_lecture(text: str, proofread: bool) -> Session:
    """To `proofread` is to check the formulas and live numbers too, which takes a while."""
    text = re.sub("\r\n?", "\n", text)
    try:
        lecture = _entries(tomllib.loads(text))
        with _at("title"):
            check_length("title", lecture.title)
        slides, taken = [], set[str]()
        for number, entry in enumerate(lecture.scene):
            with _at("scene", number):
                slides.append(_with_homework(_slide(entry, proofread), entry, taken, proofread))
    except tomllib.TOMLDecodeError as error:
        hint = f" {_BACKSLASHES}" if re.search(r"'\\'|hex value", str(error)) else ""
        raise InputError(f"It is not TOML: {error}.{hint}") from None
    except RecursionError:
        raise InputError("It is nested too deeply to be a lecture.") from None
    except _Fault as fault:
        raise InputError(f"Line {line_of(fault.place, text)}: {fault.message}") from None
    return Session.of(slides, lecture.title)


@contextmanager
def _at(*place: str | int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _Fault(place, str(error)) from None
    except _Fault as fault:
        raise _Fault(place + fault.place, fault.message) from None


def _entries(document: dict[str, Any]) -> LectureEntry:
    try:
        return LectureEntry.model_validate(document)
    except ValidationError as errors:
        # A misspelt key explains the key that is missing.
        first = min(errors.errors(), key=lambda each: each["type"] != "extra_forbidden")
    place, kind = first["loc"], first["type"]
    key = next(each for each in reversed(place) if isinstance(each, str))
    if kind == "extra_forbidden" and "task" in place[:-1]:
        raise _Fault(place, _unknown(key, list(TaskEntry.model_fields)))
    if kind == "extra_forbidden":
        raise _Fault(place, _unknown(key, ["title", "scene", "part", *StepEntry.model_fields]))
    if place == ("scene",):
        raise _Fault(place, f"A lecture needs 1 to {MOST_SCENES} scenes, each headed [[scene]].")
    if kind == "missing":
        raise _Fault(place, f"The {place[-3]} needs the key {quoted(key)}.")
    if key in ("step", "task"):
        raise _Fault(place, f"Each {key} is headed [[scene.{key}]].")
    what = quoted(key) if place[-1] == key else f"Each item of {quoted(key)}"
    raise _Fault(place, f"{what} must be {_KINDS.get(kind, 'something else')}.")


def _unknown(key: str, known: list[str]) -> str:
    close = get_close_matches(key, known, 1)
    if close == [key] or key in SceneEntry.model_fields:
        return f"The key {quoted(key)} belongs under [[scene]], above the scene's first step."
    return f"There is no key {quoted(key)} here." + "".join(f" Did you mean {x}?" for x in close)


def _slide(entry: SceneEntry, proofread: bool) -> Slide:
    with _at("step"):  # Before any of them is taken, which may be slow.
        check_count("steps", entry.step)
    check_count("marks", [x for each in (entry, *entry.step, entry.reveal) for x in each.marks])
    with _at("lab"):
        lab = find_lab(entry.lab)
    scene, keys = _with_settings(lab.opening_scene(), entry), LectureKeys(entry.model_extra or {})
    try:
        scene = lab.from_lecture(scene, keys)
    except InputError as error:
        raise _Fault((keys.last,), str(error)) from None
    for key in keys.left:
        raise _Fault((key,), _unknown(key, [*SceneEntry.model_fields, *keys.asked]))
    for name in entry.controls or ():
        with _at("controls"):
            check_choice("control", name, control_labels(scene))
    opening, steps, now = _step(entry, scene, proofread), [], scene
    places: list[Place] = [("step", number) for number in range(len(entry.step))]
    for place, step in zip([*places, ("reveal",)], [*entry.step, entry.reveal], strict=True):
        with _at(*place):
            now = _with_settings(now.pinning() if step.pin else now, step)
            shown, settings = _step(step, now, proofread), tuple(step.settings.items())
            steps.append(replace(shown, show=tuple(step.show), pin=step.pin, settings=settings))
    for name in _WORDS:
        with _at(name):
            _check(name, getattr(entry, name), now, proofread)
    # After steps, an answer to no question is their conclusion, and no secret.
    concludes = bool(entry.answer or entry.formula)
    asks = bool(entry.question or entry.hides_truth or (concludes and not entry.step))
    script = Script(
        **{name: getattr(entry, name).strip() for name in _WORDS},
        panels=opening.panels,
        controls=None if entry.controls is None else tuple(entry.controls),
        answer_hidden=asks if entry.answer_hidden is None else entry.answer_hidden,
        hides_truth=entry.hides_truth,
        text=opening.text,
        hide=opening.hide,
        marks=opening.marks,
        steps=tuple(steps[:-1]),
        reveal=steps[-1],
    )
    with _at("covers"):
        usual = None if entry.question or not asks else ()
        return Slide(
            scene, replace(script, covers=usual if entry.covers is None else tuple(entry.covers))
        )


def _with_homework(slide: Slide, entry: SceneEntry, taken: set[str], proofread: bool) -> Slide:
    vary: Vary = tuple((name, tuple(values)) for name, values in entry.vary.items())
    with _at("vary"):
        check_homework((), vary)
        check_variants(slide.scene, vary)
    with _at("task"):
        check_homework(entry.task, ())
    tasks = []
    for number, each in enumerate(entry.task):
        with _at("task", number):
            if each.id in taken:
                raise InputError(f"Two tasks have the id {quoted(each.id)}. Rename one.")
            taken.add(each.id)
            tasks.append(_task(each, slide.scene, proofread))
    return replace(slide, script=replace(slide.script, tasks=tuple(tasks), vary=vary))


def _task(entry: TaskEntry, scene: Scene, proofread: bool) -> Task:
    for name in ("prompt", "solution", "key", "target"):
        with _at(name):
            _check(
                "text" if name in ("prompt", "solution") else "notes",
                getattr(entry, name),
                scene,
                proofread,
            )
    usual = (
        "goal" if entry.goal else "choice" if entry.choices else "number" if entry.key else "text"
    )
    given: dict[str, Any] = {k: v.strip() if isinstance(v, str) else v for k, v in entry}
    given.update(kind=entry.kind or usual, choices=tuple(entry.choices))
    check_task(task := Task(**given), scene)
    return task


def _with_settings(scene: Scene, entry: Shown) -> Scene:
    """They go together, since they must agree. The first that brings the refusal is blamed."""

    def refusal(count: int) -> str:
        try:
            with_settings(scene, dict(list(entry.settings.items())[:count]))
        except InputError as error:
            return str(error)
        return ""

    try:
        return with_settings(scene, entry.settings)
    except InputError as error:
        message = str(error)
    name = next(name for n, name in enumerate(entry.settings, 1) if refusal(n) == message)
    raise _Fault(("settings", name), message)


def _step(entry: Shown, scene: Scene, proofread: bool) -> Step:
    with _at("text"):
        _check("text", entry.text, scene, proofread)
    with _at("marks"):
        marks = tuple(Mark(**dict(each)) for each in entry.marks)
        for mark in marks if proofread else ():
            check_mark(mark, scene)
    with _at("panels"):
        return Step(
            entry.text.strip(), hide=tuple(entry.hide), marks=marks, panels=tuple(entry.panels)
        )


def _check(name: str, text: str, scene: Scene, proofread: bool) -> None:
    check_length(name, text)
    if _EATEN.search(text) or any(map(_EATEN_IN_A_FORMULA.search, _IN_DOLLARS.findall(text))):
        raise InputError(f"A backslash in the {name} was read as TOML's own. {_BACKSLASHES}")
    if proofread:
        check_words(name, text, scene)

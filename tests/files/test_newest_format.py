"""The kept file of the newest format uses every lab and every key, and opens whole.

Until a format is released, a new key is added by opening its file in the app, using the key and
saving. After that the file never changes.
"""

import json
from dataclasses import is_dataclass, replace
from pathlib import Path

import pytest
from pydantic import BaseModel, TypeAdapter

import explorer
from explorer.files.assignments.marks import Marks, marks_beside, read_marks
from explorer.files.format.schema import VERSION, SessionRecord
from explorer.files.sessions import open_session, read_record, save_session, session_bytes
from explorer.labs.experiment.tab import TABS
from explorer.labs.registry import LABS
from explorer.session.frames import compose_slide
from explorer.session.homework.paper import Student
from explorer.session.homework.tasks import FIELDS
from explorer.worker.jobs import Pending

FILE = Path(__file__).with_name(f"version-{VERSION}.json")
NOTHING = (None, "", [], {})


def records_in(thing):
    if isinstance(thing, BaseModel) or is_dataclass(thing):
        yield thing
        thing = vars(thing)
    if isinstance(thing, dict | list | tuple):
        for each in thing.values() if isinstance(thing, dict) else thing:
            yield from records_in(each)


def unused_keys(record):
    """A key at its default is unused: the file would read the same if the key were forgotten."""
    schema = type(record).model_json_schema()
    kinds = {**schema["$defs"], schema["title"]: schema}
    keys = {
        (name, key): about for name in kinds for key, about in kinds[name]["properties"].items()
    }
    adapters = {kind: TypeAdapter(kind) for kind in set(map(type, records_in(record)))}
    for each in records_in(record):
        for key, value in adapters[type(each)].dump_python(each, mode="json").items():
            about = keys.get(place := (type(each).__name__, key), {})
            is_fixed = "const" in about or about.keys() == {"$ref"}
            if is_fixed or value not in (*NOTHING, about.get("default")):
                keys.pop(place, None)
    return sorted(keys)


def lost(before, after, place=""):
    """A later version may add keys, but must keep these."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before:
            yield from lost(before[key], after.get(key, ...), f"{place}/{key}")
    elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        for number, pair in enumerate(zip(before, after, strict=True)):
            yield from lost(*pair, f"{place}/{number}")
    elif before != after:
        yield place


@pytest.fixture(scope="module")
def session():
    return open_session(FILE)


def test_it_has_every_lab_tab_and_kind_of_task(session):
    assert {scene.lab for scene in session.scenes} == set(LABS)
    assert {scene.tab for scene in session.scenes} >= set(TABS)
    assert {task.kind for script in session.scripts for task in script.tasks} == set(FIELDS)


def test_it_and_its_marks_use_every_key():
    assert unused_keys(read_record(FILE.read_bytes())) == []
    assert unused_keys(read_marks(marks_beside(FILE))) == []


def test_an_older_file_is_seen_to_lack_keys():
    unused = unused_keys(read_record(FILE.with_name("version-2.json").read_bytes()))
    assert {("Script", "ink"), ("Task", "key"), (SessionRecord.__name__, "student")} < set(unused)
    assert ("Script", "notes") not in unused and ("Mark", "comment") in unused_keys(Marks())


def test_it_opens_whole_and_every_press_can_be_shown(session):
    assert list(lost(json.loads(FILE.read_bytes()), json.loads(session_bytes(session)))) == []
    for slide in session.slides:
        for press in range(slide.script.last_press + 1):
            frame = compose_slide(slide.at(press), lambda job: Pending())
            assert bool(frame.pictures) == (slide.scene.lab != "text") and not frame.cue.warnings


def test_its_answers_keep_their_marks(session, tmp_path):
    assert session.paper.student == Student("ada", "Ada Lovelace")
    save_session(replace(session, paper=None), key := tmp_path / "key.json")
    (ada,) = explorer.grade(FILE, key=key, marks=marks_beside(FILE)).students
    assert {task.id: (task.points, task.comment) for task in ada.tasks} == {
        "eighth": (1, ""),
        "order": (1, ""),
        "why": (2.5, "Say which coin."),
        "code": (4, ""),
        "shatter": (0, ""),
    }

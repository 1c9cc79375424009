"""What a lecturer or a student may write: each is taken at its limit, and refused one past it."""

import json
from pathlib import Path

import pytest

from explorer.files.exports.slider import main_slider, other_settings
from explorer.files.lecture_text import reading
from explorer.files.lecture_text.reading import read_lecture
from explorer.files.sessions import open_session, session_bytes
from explorer.labs.minimax.edits import set_marginals
from explorer.models.errors import InputError
from explorer.session.document import Session
from explorer.session.homework.paper import Student
from explorer.session.homework.sheet import Sheet
from explorer.session.slide import Slide
from explorer.session.workspace import opening_of

SHEET = '[[scene]]\nlab = "text"\n[[scene.task]]\nid = "a"\nprompt = "Why?"\n'
STROKE = {"tool": "pen", "anchor": "slide", "points": [[0, 0]]}


def text(n):
    return "1" * n


def script(**keys):
    return {"scenes/0/script": keys}


def task(**keys):
    return script(tasks=[{"id": "a", **keys}])


LIMITS = {
    "text": (4000, lambda n: script(text=text(n - 9), steps=[{"text": text(9)}])),
    "formula": (600, lambda n: script(formula=text(n))),
    "steps": (40, lambda n: script(steps=[{}] * n)),
    "marks": (20, lambda n: script(steps=[{"marks": [{"x": "1"}]}] * n)),
    "mark": (200, lambda n: script(marks=[{"x": "1", "text": text(n)}])),
    "parts": (200, lambda n: script(hide=["law"] * (n - 1), reveal={"show": ["law"]})),
    "part": (200, lambda n: script(hide=[text(n)])),
    "controls": (20, lambda n: script(controls=["m"] * n)),
    "control": (200, lambda n: script(controls=[text(n)])),
    "settings": (200, lambda n: script(steps=[{"settings": [["m", "1"]] * n}])),
    "setting": (400, lambda n: script(steps=[{"settings": [["m", text(n)]]}])),
    "ink": (100_000, lambda n: script(ink=[STROKE, STROKE | {"points": [[0, 1]] * (n - 1)}])),
    "ink's anchor": (200, lambda n: script(ink=[STROKE | {"anchor": text(n)}])),
    "ink's reach": (10_000, lambda n: script(ink=[STROKE | {"points": [[0, -n]]}])),
    "tasks": (20, lambda n: script(tasks=[{"id": f"t{i}"} for i in range(n)])),
    "task's id": (40, lambda n: task(id=text(n))),
    "points": (1000, lambda n: task(points=n)),
    "prompt": (2000, lambda n: task(prompt=text(n))),
    "solution": (4000, lambda n: task(solution=text(n))),
    "key": (400, lambda n: task(key=text(n))),
    "target": (400, lambda n: task(target=text(n))),
    "goal": (60, lambda n: task(goal=text(n))),
    "tolerance": (80, lambda n: task(tolerance="1".ljust(n))),
    "choices": (10, lambda n: task(choices=["a"] * n)),
    "choice": (400, lambda n: task(choices=[text(n)])),
    "variants": (100, lambda n: {"scenes/1/script": {"vary": [["m", [*map(str, range(n))]]]}}),
    "varied": (20, lambda n: {"scenes/1/script": {"vary": [["m", ["1"]]] * n}}),
    "varied value": (400, lambda n: {"scenes/1/script": {"vary": [["m", [text(n)]]]}}),
    "id": (100, lambda n: {"student/id": text(n)}),
    "name": (200, lambda n: {"student/name": text(n)}),
    "made for": (100, lambda n: {"assignment/made_for": text(n)}),
    "answered as": (100, lambda n: {"assignment/answered_as": text(n)}),
    "answer": (100_000, lambda n: {"responses": {"a": text(n)}}),
    "answer's id": (100, lambda n: {"responses": {text(n): "1"}}),
    "answers": (10_000, lambda n: {"responses": dict.fromkeys(map(str, range(n)), "1")}),
}


def opened(path: Path, document, changes):
    for place, value in changes.items():
        *parents, last = (int(key) if key.isdigit() else key for key in place.split("/"))
        node = document
        for key in parents:
            node = node[key]
        node[last] = value
    path.write_text(json.dumps(document))
    return open_session(path)


@pytest.mark.parametrize("name", LIMITS)
def test_a_students_copy_opens_at_a_limit_and_names_it_one_past(tmp_path, name):
    copy = Sheet.to_set(read_lecture(SHEET, False)).copy_for(Student("ada"))
    document, (most, changes) = json.loads(session_bytes(copy)), LIMITS[name]
    document["scenes"].append(dict(document["scenes"][0]))
    assert opened(tmp_path / "a.json", document, changes(most)) != copy
    with pytest.raises(InputError, match=rf"\b{most:,}\b"):
        opened(tmp_path / "a.json", document, changes(most + 1))


@pytest.mark.parametrize(
    ("lab", "name", "most"),
    [
        ("richer", "k", 30),
        ("richer", "m", 10_000),
        ("richer", "target", 10),
        ("richer", "run", 199),
        ("bounds", "vc", 10_000),
        ("bounds", "m", 10**9),
        ("bounds", "hypotheses", 10**18),
        ("minimax", "m", 1000),
        ("minimax", "reach", 1000),
        ("minimax", "seconds", 3600),
        ("minimax", "trials", 10**7),
    ],
)
def test_a_labs_setting_opens_at_its_limit_and_names_it_one_past(tmp_path, lab, name, most):
    document = json.loads(session_bytes(Session((opening_of(lab),))))
    place, kind = f"scenes/0/settings/{name}", type(document["scenes"][0]["settings"][name])
    (scene,) = opened(tmp_path / "a.json", document, {place: kind(most)}).scenes
    assert int(getattr(getattr(scene, "settings", scene), name)) == most
    with pytest.raises(InputError, match=f"{most:,}"):
        opened(tmp_path / "a.json", document, {place: kind(most + 1)})


def test_a_games_typed_weights_have_a_limit():
    scene = opening_of("minimax")
    weights = "2" + " 1" * (scene.game.n - 1)
    assert set_marginals(scene, weights.ljust(100_000)).game.marginals[0][:2] == (2, 1)
    with pytest.raises(InputError, match="100,000 characters"):
        set_marginals(scene, weights.ljust(100_001))


@pytest.mark.parametrize(
    ("more", "limit"),
    [
        ('[[scene]]\nlab = "text"\n' * 500, "1 to 500 scenes"),
        ('[[scene.step]]\ntext = "a"\n' * 41, "up to 40 steps"),
        ("marks = [" + "{x = 1}," * 21 + "]", "up to 20 marks"),
        ("".join(f'[[scene.task]]\nid = {n}\nprompt = "a"\n' for n in range(21)), "up to 20 tasks"),
        ("[scene.vary]\n" + "".join(f"a{n} = [1, 2]\n" for n in range(21)), "Up to 20 settings"),
    ],
    ids=lambda value: value[:18],
)
def test_a_lecture_is_refused_before_its_items_are_proofread(monkeypatch, more, limit):
    proofread = []
    monkeypatch.setattr(reading, "check_words", lambda name, text, scene: proofread.append(text))
    monkeypatch.setattr(reading, "check_mark", lambda mark, scene: proofread.append(mark))
    with pytest.raises(InputError, match=rf"Line \d+: .*{limit}"):
        read_lecture(f'[[scene]]\nlab = "le-cam"\n{more}', proofread=True)
    assert not any(proofread)


@pytest.mark.parametrize("lab", ["le-cam", "shapes", "richer", "bounds", "minimax"])
def test_a_handouts_slider_has_at_most_four_more_frames(lab):
    scene = opening_of(lab)
    assert 1 <= len(list(other_settings(scene, main_slider(Slide(scene))))) <= 4

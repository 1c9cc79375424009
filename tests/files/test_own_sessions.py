"""A session shows what a user's learner did, and never runs it."""

import json
import pickle
from dataclasses import replace

import pytest

from explorer.files.exports.frames import Frames
from explorer.files.exports.request import Request
from explorer.files.homework import check_sessions
from explorer.files.sessions import open_session, save_session
from explorer.labs.experiment import edits
from explorer.labs.experiment.animation import filling
from explorer.labs.experiment.own.edits import (
    agreed_to,
    disarmed,
    reloaded,
    with_patience,
)
from explorer.labs.experiment.sample_size.state import SampleSizeState
from explorer.labs.pictures.picture import tables_of
from explorer.labs.registry import EXPERIMENT_LABS, compose
from explorer.models.adversary import hunt, scouting
from explorer.models.complexity import own_curves
from explorer.models.errors import InputError
from explorer.models.own.notebook import Notebook
from explorer.session.document import Session
from explorer.session.live_numbers import filled, offered
from explorer.worker.jobs import Pending, compute_now
from explorer.worker.learners import pool
from tests.own_doubles import SOURCE, written

TABS = ("experiment", "adversary", "sample-size", "proof")


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr(scouting, "_MOST_RUNS", 100)
    for name in ("_RUNS_A_CELL", "_RUNS_A_HEAT", "_FRESH_RUNS"):
        monkeypatch.setattr(hunt, name, 40)
    for name in ("_SKETCH_RUNS", "_SCOUTING_RUNS", "_MOST_RUNS"):
        monkeypatch.setattr(own_curves, name, 10)


@pytest.fixture
def forbid(monkeypatch):
    """From the call on, any attempt to run a learner fails the test."""
    return lambda: monkeypatch.setattr(pool, "borrowed", lambda *_: pytest.fail("It was run."))


def scene_with(lab, function="cautious", runs=50):
    scene = edits.set_learner(EXPERIMENT_LABS[lab].opening_scene(), written(function))
    simulation = scene.simulation
    if runs:
        tallies = simulation.counted(scene.tallies, simulation.scores_between(0, runs), runs)
        scene = replace(scene, tallies=tallies, target_runs=runs)
    return scene


def numbers(scene):
    frame = compose(scene, compute_now)
    assert not frame.setbacks
    return repr([frame.sentence, *(t.rows for each in frame.pictures for t in tables_of(each))])


def test_the_share_beside_the_unseen_cells_is_of_unseen_cells(tmp_path):
    source = "def f(sample, setting, rng): return sample.positives > 0\n"
    source += "def g(sample, setting, rng): return sample.positives + sample.negatives == 0"
    for function, share in (("f", "0% get 1"), ("g", "100% get 1")):
        scene = EXPERIMENT_LABS["blocks"].opening_scene()
        frame = compose(edits.set_learner(scene, written(function, source)), compute_now)
        assert set(frame.pictures[0].shares) == {share}
        save_session(Session((frame.scene,)), tmp_path / "a.json")
        (stored,) = open_session(tmp_path / "a.json").scenes
        assert set(compose(stored, compute_now).pictures[0].shares) == {share}


def reopened(tmp_path, *scenes):
    save_session(Session(scenes), tmp_path / "s.json")
    return open_session(tmp_path / "s.json").scenes


@pytest.mark.parametrize(
    ("lab", "tab"),
    [
        *((lab, "experiment") for lab in EXPERIMENT_LABS),
        *((lab, tab) for lab in ("assouad", "rare-points") for tab in TABS[1:]),
    ],
)
def test_a_scene_looks_as_it_did(tmp_path, forbid, lab, tab):
    scene = edits.set_tab(scene_with(lab), tab)
    scenes = [scene]
    if tab == "experiment":
        scenes += [edits.uncover(scene, 7), edits.toggle_hidden(scene).pinning()]
    if (lab, tab) == ("assouad", "sample-size"):
        scenes.append(replace(scene, sample_size=SampleSizeState("margin")))
        scenes.append(edits.set_parameter(edits.set_delta(scene, "1/3").pinning(), "d", 2))
    before = list(map(numbers, scenes))
    forbid()
    opened = reopened(tmp_path, *scenes)
    assert list(map(numbers, opened)) == before
    assert [(each.agreed, each.file) for each in opened[0].own_learners] == [(False, "mine.py")]
    text = (tmp_path / "s.json").read_text("utf-8")
    assert text.count("two ahead") == 1 and "student" not in text
    # Agreeing and saving again loses nothing, even of scenes that were not visited.
    again = reopened(tmp_path, *(agreed_to(each, SOURCE) for each in opened))
    assert list(map(numbers, again)) == before


@pytest.mark.parametrize("lab", EXPERIMENT_LABS)
def test_the_run_on_show_is_the_one_that_was_counted(lab):
    scene = scene_with(lab, runs=1)
    histogram = compose(scene, compute_now).pictures[-1]
    assert histogram.rows[0].this_run == pytest.approx(scene.tallies[0].mean)


@pytest.mark.parametrize("lab", EXPERIMENT_LABS)
def test_the_sample_is_drawn_without_the_learner(forbid, lab):
    broken = scene_with(lab, "broken", runs=0)
    frame = compose(broken, compute_now)
    assert "line 14" in str(frame.fault) and "line 14" in frame.sentence
    forbid()
    assert compose(broken, lambda job: Pending()).pending
    frame = compose(disarmed(broken), compute_now)
    assert frame.fault is None and "only once you agree" in frame.sentence
    assert all(list(tables_of(picture)) for picture in frame.pictures[:-1])


@pytest.mark.parametrize("tab", TABS[1:])
def test_every_tab_reports_a_fault(tab):
    frame = compose(edits.set_tab(scene_with("assouad", "broken", runs=0), tab), compute_now)
    assert "ZeroDivisionError" in frame.fault.details and "line 14" in frame.sentence


def test_the_badge_says_what_was_seen():
    def badge(function, results=compute_now):
        return compose(scene_with("pairs", function), results).pictures[3].rows[0].readout.badge

    assert badge("cautious") == "improper"
    assert badge("nothing") == "proper so far"
    assert badge("nothing", lambda job: Pending()) == ""


def test_live_numbers_are_simulated_or_say_why_not():
    scene = scene_with("assouad")
    for name in ("failure", "mean", "below-zero", "worst-mean", "curve-mean"):
        assert name in offered(scene)
        assert "simulated" in filled(f"{{{{{name}}}}}", scene, compute_now)
    unseen = disarmed(scene_with("assouad"))
    assert filled("{{run.excess}} {{needed}}", unseen, compute_now) == "(not run) (not run)"


def test_a_reload_drops_the_runs_but_keeps_the_pinned_version(tmp_path):
    scene = scene_with("assouad").pinning()
    assert reloaded(scene, [written("cautious")]) is scene
    assert with_patience(scene, 60).tallies is scene.tallies
    newer = reloaded(scene, [written("cautious", SOURCE + "# more")])
    assert (newer.runs, newer.pins) == (0, scene.pins)
    (opened,) = reopened(tmp_path, newer)
    assert [each.source for each in opened.own_learners] == [SOURCE + "# more", SOURCE]
    assert [each.agreed for each in agreed_to(opened, SOURCE).own_learners] == [False, True]


def test_an_export_does_not_run_even_an_agreed_learner(tmp_path, forbid):
    shown, unseen = scene_with("assouad"), scene_with("pairs", runs=0)
    numbers(shown)
    forbid()
    frames = Frames(Request(Session((shown, unseen)), tmp_path / "a.pdf"))
    (_, first), (_, second) = frames
    assert not first.setbacks and second.setbacks
    assert [remark.partition(":")[0] for remark in frames.remarks] == [
        "Scene 2 lacks some results of mine.py"
    ]
    *_, last = filling(first.scene, first.pictures[3], lambda: None)
    assert last.rows[0].counts.sum() > 40
    assert (last.rows[0].counts <= first.pictures[3].rows[0].counts).all()


def test_check_has_no_sentence_for_a_users_learner(tmp_path, forbid):
    scene = edits.set_tab(scene_with("le-cam", runs=0), "sample-size")
    forbid()
    reopened(tmp_path, scene)
    (file,) = check_sessions([tmp_path / "s.json"])
    assert (file.ok, file.partly_checked, file.scenes[0].sentence) == (True, False, "")


def test_check_does_what_it_can_without_the_code(tmp_path, forbid):
    scene = scene_with("assouad", runs=400)
    forbid()
    reopened(tmp_path, scene)
    (honest,) = check_sessions([tmp_path / "s.json"])
    assert honest.ok and honest.partly_checked
    document = json.loads((tmp_path / "s.json").read_text("utf-8"))
    document["scenes"][0]["tallies"][0] |= {"steps": [0], "counts": [400], "first_runs": [0]}
    (tmp_path / "s.json").write_text(json.dumps(document))
    (forged,) = check_sessions([tmp_path / "s.json"])
    assert "under the floor" in forged.problems[0]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda d: d["own"][0].update(file="../mine.py"), "without folders"),
        (lambda d: d["own"][0]["learners"][0].update(agreed=True), "not part of the format"),
        (lambda d: d["own"][0]["learners"][0].update(name="erm"), "cannot be named"),
        (lambda d: d.update(own=[]), "There is no learner"),
        (
            lambda d: d["own"][0]["learners"][0]["results"][0]["trials"][0].update(outside=999),
            "runs",
        ),
        (
            lambda d: d["scenes"][0]["shown"]["outputs"]["mine.py:cautious"].update(labels="+"),
            "labels",
        ),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, spoil, message):
    scene = scene_with("pairs")
    numbers(scene)
    reopened(tmp_path, scene)
    document = json.loads((tmp_path / "s.json").read_text("utf-8"))
    spoil(document)
    (tmp_path / "s.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=message):
        open_session(tmp_path / "s.json")


def test_a_notebook_is_bounded_and_stays_in_its_process():
    notebook = Notebook({"filed": 0})
    for number in range(100):
        notebook.write(number, number, 2**20)
    assert (notebook.read(0), notebook.read(99), notebook.read("filed")) == (None, 99, 0)
    assert notebook.read("filed", hearsay=False) is None
    assert pickle.loads(pickle.dumps(notebook)).read(99) is None

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from explorer.files.format.scenes import scene_record
from explorer.files.format.schema import VERSION
from explorer.files.sessions import open_session, save_session
from explorer.labs.experiment import edits
from explorer.labs.registry import EXPERIMENT_LABS, LABS, compose
from explorer.labs.shattering import edits as shatter_edits
from explorer.models.errors import InputError
from explorer.models.learners import LEARNERS
from explorer.session.document import Session
from explorer.session.frames import compose_slide
from explorer.session.hard_cases import scene_of
from explorer.session.script import Script
from explorer.worker.jobs import compute_now
from explorer.worker.sampling import count_runs


def sampled(scene, runs=300):
    return replace(scene, tallies=count_runs(scene.simulation, runs))


def busy_scene(lab):
    scene = sampled(LABS[lab].opening_scene()).pinning()
    scene = edits.set_seed(edits.set_examples(scene, 17), 2**64 - 1)
    for rival in scene.simulation.rivals[2:]:
        scene = edits.toggle_rival(scene, rival)
    scene = edits.toggle_rival(edits.set_threshold(scene, "-1/7"), LEARNERS["always-negative"])
    return sampled(edits.toggle_hidden(edits.uncover(edits.show_run(scene, 41), 5)))


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "scène ε.json"
    save_session(Session((busy_scene("assouad"),)), path)
    return path


@pytest.mark.parametrize("lab", EXPERIMENT_LABS)
def test_a_scene_comes_back_whole(tmp_path, lab):
    scene, path = busy_scene(lab), tmp_path / "a.json"
    save_session(Session((scene, LABS[lab].opening_scene())), path)
    first, second = open_session(path).scenes
    assert scene_record(first) == scene_record(scene)
    assert (first.simulation, first.threshold, second.runs) == (
        scene.simulation,
        scene.threshold,
        0,
    )
    assert first.pins[0].experiment == scene.pins[0].experiment


def staged_scenes():
    shattering, inspector = (LABS[lab].opening_scene() for lab in ("shattering", "inspector"))
    cases, stage = compose(inspector, compute_now).offer
    on_points = shatter_edits.use_points(shattering, LABS["assouad"].opening_scene())
    return (shattering, inspector, on_points, *(scene_of(case, stage) for case in cases))


def test_scenes_about_classes_and_those_made_from_them_come_back_whole(tmp_path):
    scenes = staged_scenes()
    save_session(Session(scenes), tmp_path / "a.json")
    opened = open_session(tmp_path / "a.json").scenes
    assert opened[:2] == scenes[:2]
    for now, then in zip(opened[2:], scenes[2:], strict=True):
        assert (now.simulation, now.chosen_points, now.origin) == (
            then.simulation,
            then.chosen_points,
            then.origin,
        )


def test_stored_curves_of_the_second_format_stay_averages():
    traced = open_session(Path(__file__).with_name("own-learner.json")).slides[1]
    assert traced.scene.sample_size.average and not compose_slide(traced, compute_now).setbacks
    others = open_session(Path(__file__).with_name("version-2.json")).scenes
    assert not any(each.sample_size.average for each in others if each.lab in EXPERIMENT_LABS)


def test_the_second_format_keeps_its_scripts():
    saved = open_session(Path(__file__).parent / "version-2.json")
    assert saved.scripts[1] == Script(
        title="Scène 1 数",
        question="With {{m}}?",
        answer="<b>Yes</b>",
        formula=r"m \ge d",
        notes="Line one.\nLine two.",
        panels=(0, 3),
        controls=("m", "buttons"),
        answer_hidden=True,
        covers=(3,),
        hides_truth=True,
    )
    own = saved.scenes[-1]
    learner = own.experiment.learner
    assert (learner.name, learner.agreed, own.runs) == ("cautious.py:cautious", False, 40)
    assert "def cautious" in learner.source
    assert not compose(own, compute_now).setbacks
    assert (saved.title, saved.left[0].lab, saved.left[0].experiment.m) == (
        "Every lab",
        "le-cam",
        9,
    )


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_format_still_opens(version):
    saved = open_session(Path(__file__).parent / f"version-{version}.json").scenes
    scenes = {scene.lab: scene for scene in reversed(saved)}
    assert len(scenes) == (11 if version < 3 else 20)
    assert (scenes["rates"].delta, scenes["fundamental"].d) == ("1/4", 50)
    tabs = [scene.tab for scene in saved if scene.lab == "pairs"]
    assert tabs == ["experiment", "adversary", "sample-size", "proof"]
    assert (scenes["inspector"].table.matrix.sum(), len(scenes["shattering"].labels)) == (16, 3)
    assert str(scenes["sandbox"].experiment.construction.best_error) == "7/25"
    cube = scenes["assouad"]
    assert (cube.experiment.m, cube.simulation.seed, str(cube.threshold)) == (17, 2**64 - 1, "-1/7")
    assert (cube.runs, cube.showing.number, cube.showing.uncovered) == (300, 41, 5)
    assert cube.tallies[0].counts.tolist() == [18, 65, 85, 85, 33, 12, 2]
    assert cube.showing.kept.samples.positives.tolist() == [[1, 1, 3, 0, 0, 0, 1, 2]]
    assert [rival.id for rival in cube.simulation.rivals] == ["always-negative"]
    assert [(pin.experiment.m, pin.tally.runs) for pin in cube.pins] == [(32, 300)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_again_by_an_editor_reads_the_same(saved, encoding):
    before = scene_record(open_session(saved).scenes[0])
    saved.write_bytes(saved.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert scene_record(open_session(saved).scenes[0]) == before


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"format": "pac-explorer-session", "ver', "cut short"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a session"),
        (b"[1, 2]", "not a PAC Explorer session"),
        (b"[" * 200_000, "nested too deeply"),
        (b"9" * 5000, "thousands of digits"),
        (b'{"a": 1, "a": 2}', "twice"),
        (b'{"format": "pac-explorer-session", "version": 99}', "version 99"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_session_is_refused_by_name_and_cause(saved, data, cause):
    saved.write_bytes(data)
    with pytest.raises(InputError, match=f"{saved.name}.*{cause}"):
        open_session(saved)


def test_an_oversized_file_is_refused(saved):
    os.truncate(saved, 51 * 2**20)
    with pytest.raises(InputError, match="50 MB"):
        open_session(saved)


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("lab", "le-cam", "cannot show"),
        ("experiment/m", 18, "17 examples, but m is 18"),
        ("experiment/parameters/d", "1e999999999", "exponent"),
        ("experiment/parameters/epsilon", "1/20", "unit"),
        ("tallies/0/counts/0", 10**6, "add up"),
        ("tallies/0/steps/0", 99, "rising"),
        ("tallies/0/steps/0", -1, "no classifier"),
        ("tallies/0/steps/0", 10**30, "steps"),
        ("shown/sample/positives", [1], "8 each"),
        ("shown/uncovered", 18, "uncovered"),
        ("pins/0/threshold", "1/0", "fraction"),
        ("pins/0/delta", "2", "δ|delta"),
        ("rivals/0", "erm", "twice"),
        ("experiment/m", None, "Scene 1: experiment → m cannot be 'null'. It must be a number"),
        ("colour", "red", "colour"),
        ("seed", True, "seed cannot be 'true'"),
        ("shown/run", True, "run cannot be 'true'"),
        ("script/panels", [4], "Scene 1: panels cannot be"),
        ("script/title", "x" * 201, "201 characters"),
        ("script/colour", "red", "colour' is not part of the format"),
    ],
)
def test_an_inconsistent_scene_is_refused(saved, place, value, cause):
    document = json.loads(saved.read_text("utf-8"))
    *parents, last = (int(key) if key.isdigit() else key for key in place.split("/"))
    node = document["scenes"][0]
    for key in parents:
        node = node[key]
    node[last] = value
    saved.write_text(json.dumps(document))
    with pytest.raises(InputError, match=cause):
        open_session(saved)


def test_a_failed_save_leaves_the_old_file_whole(saved, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    before = saved.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        save_session(Session((LABS["le-cam"].opening_scene(),)), saved)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]

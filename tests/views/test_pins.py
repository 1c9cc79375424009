"""Pinned results: as rows of the histogram, as curves, and in files."""

import json
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.stats import binom

from explorer.files.format.scenes import scene_record
from explorer.files.sessions import open_session, save_session
from explorer.labs.experiment import edits
from explorer.labs.registry import LABS, compose
from explorer.models.errors import InputError
from explorer.session.document import Session
from tests.views.driver import in_window
from tests.views.showcase import frame_of, results


def pinned(*changes, tab="experiment"):
    """Le Cam's lab, pinned before each change. No run is simulated."""
    lab = LABS["le-cam"]
    scene = edits.set_tab(lab.opening_scene(), tab)
    for change in changes:
        scene = lab.with_settings(scene.pinning(), change)
    return scene


def failure(m, epsilon=0.1):
    """The majority of m tosses is wrong, or a tie is broken wrongly."""
    right = binom(m, 0.5 + epsilon)
    return right.cdf((m - 1) // 2) + (0 if m % 2 else right.pmf(m // 2) / 2)


def test_the_last_four_stay_and_none_twice():
    scene = pinned(*({"m": m} for m in range(1, 6)))
    assert [pin.experiment.m for pin in scene.pins] == [1, 2, 3, 4]
    again = frame_of(edits.set_examples(scene, 2)).scene.pinning()
    assert [pin.tally.runs for pin in again.pins] == [0, 300, 0, 0]
    assert [pin.experiment.m for pin in edits.unpin(scene).pins] == [1, 2, 3]


def test_a_lab_without_runs_pins_nothing():
    scene = LABS["rates"].opening_scene()
    assert scene.pinning() is scene and not scene.can_pin


def test_a_pin_with_no_runs_shows_its_exact_law():
    rows = compose(pinned({"m": 64}, {"m": 128}), results).pictures[3].rows
    assert [(row.id, row.name) for row in rows] == [
        ("erm", "ERM"),
        ("pin-2", "Pinned: m = 64"),
        ("pin-1", "Pinned: m = 22"),
    ]
    assert rows[0].detail == "m = 128"
    assert [row.exact[-1] for row in rows] == pytest.approx([failure(m) for m in (128, 64, 22)])


def test_a_pinned_curve_keeps_its_own_settings():
    scene = pinned({"epsilon": "1/20", "delta": "1/100"}, tab="sample-size")
    chart = compose(scene, results).pictures[0]
    (curve,) = (each for each in chart.series if each.id == "pin-1")
    points = [(m, y) for m, y in curve.points if y == y]
    assert len(points) > 20
    assert [y for _, y in points] == pytest.approx([failure(m) for m, _ in points], abs=1e-9)
    (crossing,) = (each for each in chart.marks if each.id == "pin-1")
    assert crossing.y == 0.05 and failure(crossing.x) <= 0.05 < failure(crossing.x - 1)
    assert curve.name == "Pinned: ε = 1/10, δ = 1/20" and "not the pins" in chart.caption


def test_a_pin_that_differs_only_in_m_is_a_point_on_the_curve():
    chart = compose(pinned({"m": 64}, tab="sample-size"), results).pictures[0]
    (point,) = (each for each in chart.series if each.id == "pin-1")
    assert point.points == [(22, pytest.approx(failure(22)))]


@pytest.mark.parametrize(("tab", "panel"), [("experiment", 3), ("sample-size", 0)])
def test_a_hidden_answer_leaves_only_the_pins_that_do_not_tell_it(tab, panel):
    scene = pinned({"epsilon": "1/20"}, tab=tab).pinning()
    empty = compose(scene, results).pictures[panel].emptied()
    shown = [each for each in empty.rows if not each.is_blank] if panel else empty.series
    assert [each.id for each in shown] == ["pin-1"]


def test_pins_are_saved_and_a_fifth_is_refused(tmp_path):
    scene = pinned({"delta": "1/100"}, {"worst": "margin"}, {"m": 5}, {"seed": 1})
    save_session(Session((scene,)), path := tmp_path / "a.json")
    (back,) = open_session(path).scenes
    assert scene_record(back) == scene_record(scene)
    assert [(pin.delta, pin.sample_size.worst) for pin in back.pins[:3]] == [
        (Fraction(1, 20), None),
        (Fraction(1, 100), None),
        (Fraction(1, 100), "margin"),
    ]
    document = json.loads(path.read_text("utf-8"))
    document["scenes"][0]["pins"] *= 2
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match="pins"):
        open_session(path)


@pytest.mark.parametrize("version", [1, 2])
def test_the_pin_of_an_older_file_adds_no_curve(version):
    scene = open_session(Path(__file__).parents[1] / f"files/version-{version}.json").scenes[0]
    scene, lab = edits.set_tab(scene, "sample-size"), LABS[scene.lab]
    assert len(scene.pins) == 1 and lab.jobs(scene) == lab.jobs(replace(scene, pins=()))


@in_window()
async def test_four_pins_are_legible_in_both_tabs_and_any_can_go(app):
    for change in ({"m": 64}, {"d": 16}, {"epsilon": "1/8"}, {"m": 1000}):
        await app.press("Pin")
        await app.type(**change)
    assert all(app.layer(3, f"exact {row}") for row in range(5)) and app.layout_faults() == []
    await app.press("Sample size")
    assert app.layer(0, "Pinned: d = 8, ε = 1/10") and app.layout_faults() == []
    await app.key("Shift+P")
    assert len(app.scene.pins) == 3
    await app.press("Experiment")
    oldest = [each for each in app.cards[3].drawing.targets if each.grip][-1]
    QTest.mouseClick(
        app.cards[3].viewport(), Qt.MouseButton.RightButton, pos=oldest.area.center().toPoint()
    )
    await app.settle()
    assert [pin.experiment.m for pin in app.scene.pins] == [64, 64]

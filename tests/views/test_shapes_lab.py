import re
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest

from explorer.files.format.scenes import read_scene, scene_record
from explorer.labs.experiment import edits
from explorer.labs.registry import LABS, compose
from explorer.models.constructions.registry import make_experiment
from explorer.models.errors import InputError
from explorer.models.plane.polygons import area_of
from explorer.views.panels.chart.series import LOOKS
from explorer.worker.jobs import compute_now
from tests.contract import tables
from tests.views import showcase
from tests.views.driver import LEFT, in_window

LAB = LABS["shapes"]


def plane(app):
    return app.page.frame.pictures[0]


def gauges(app):
    return {each.part: each.value for each in app.page.frame.pictures[1].gauges}


async def drag(app, start, end):
    card, (frame,) = app.cards[0], app.tagged(0, "frame")
    area = frame.area
    one, other = (
        QPoint(round(area.left() + x * area.width()), round(area.bottom() - y * area.height()))
        for x, y in (start, end)
    )
    QTest.mousePress(card.viewport(), LEFT, pos=one)
    for place in ((one + other) / 2, other):
        QTest.mouseMove(card.viewport(), place)
        await app.settle()
    QTest.mouseRelease(card.viewport(), LEFT, pos=other)
    await app.settle()


@in_window("shapes", runs=50)
async def test_dragging_the_target_relabels_the_same_points_and_is_one_undo(app):
    before = plane(app).sample
    await drag(app, (0.75, 0.75), (0.95, 0.65))
    family, after = app.scene.experiment.construction, plane(app).sample
    assert family.area == Fraction(28, 100)
    assert family.target == pytest.approx((0.25, 0.25, 0.95, 0.65), abs=1e-3)
    assert (after.places == before.places).all()
    assert (after.labels == (abs(after.places - (0.6, 0.45)) < (0.35, 0.2)).all(axis=1)).all()
    app.live.undo()
    assert app.scene.experiment == LAB.opening_scene().experiment


@in_window("shapes", runs=50)
async def test_a_half_plane_moves_and_turns(app):
    await app.choose(app.controls.choices["class"], "half-planes")
    first, _, middle = plane(app).handles
    await drag(app, (middle.x, middle.y), (0.5, 0.5))
    assert app.scene.experiment.construction.area == Fraction(1, 2)
    first, second, _ = plane(app).handles
    await drag(app, (first.x, first.y), (first.x, second.y))
    assert app.scene.experiment.construction.given["angle"] in (89, 90, 91)


@in_window("shapes", runs=50)
async def test_the_class_guesses_before_the_learner(app):
    await app.press("Guess first")
    assert (plane(app).best, plane(app).learned, plane(app).apart) == (None, None, None)
    assert [part for part, value in gauges(app).items() if value is not None] == [
        "guess-training-error"
    ]
    assert "x =" not in " ".join(LAB.describe(app.scene))
    await drag(app, (0.6, 0.6), (0.9, 0.8))
    await app.press("Reveal truth")
    left, bottom, right, top = app.scene.experiment.construction.target
    both = max(0, min(right, 0.9) - max(left, 0.4)) * max(0, min(top, 0.8) - max(bottom, 0.4))
    assert gauges(app)["guess-error"] == pytest.approx(0.25 + 0.2 - 2 * both, abs=2e-4)
    assert sum(map(area_of, plane(app).apart)) == pytest.approx(0.25 + 0.2 - 2 * both, abs=2e-4)
    assert (
        plane(app).learned and read_scene(scene_record(app.scene), {}).overlay == app.scene.overlay
    )


@in_window("shapes", runs=50)
async def test_examples_arrive_and_the_fit_closes_in(app):
    whole, errors = plane(app).sample.places, []
    for count in range(1, 16):
        await app.key("E")
        assert np.array_equal(plane(app).sample.places, whole[:count])
        errors.append(gauges(app)["true-error"])
    assert errors == sorted(errors, reverse=True) and errors[-1] < errors[0] == Fraction(1, 4)


@in_window("shapes", runs=50)
async def test_the_strips_and_the_promises(app):
    await app.press("Strips")
    assert len(plane(app).strips) == 4
    assert gauges(app) == pytest.approx(
        {"one-strip": 0.9875**100, "some-strip": 4 * 0.9875**100, "fails": 0.2287260332}
    )
    await app.press("Sample size")
    assert all(number in " ".join(app.words(0)) for number in ("149", "351", "5,135"))


@in_window("shapes", runs=5)
async def test_a_corner_is_shaded_as_part_of_both_its_strips(app):
    await app.press("Strips")
    await app.type(m=1000)
    assert all(each.is_hit for each in plane(app).strips)
    area, (left, bottom, *_) = app.tagged(0, "frame")[0].area, plane(app).strips[0].box
    x, y = left + 0.01, bottom + 0.01
    corner = QPointF(area.left() + x * area.width(), area.bottom() - y * area.height())
    fills = (each.path for each in app.tagged(0, "strips") if hasattr(each, "path"))
    assert sum(path.contains(corner) for path in fills) == 2
    assert {each.line.dy() > 0 for each in app.tagged(0, "hatch")} == {True, False}


@pytest.mark.parametrize("guess", ["0.1 0.2", "0.5 0.1 0.2 0.9", "a b c d", "0 0 1 2", 7])
def test_a_lectures_guess_must_be_a_shape(guess):
    with pytest.raises(InputError, match="left bottom right top"):
        LAB.with_settings(LAB.opening_scene(), {"guess": guess})


def test_the_bars_of_the_law_add_up_to_its_chance_of_failing():
    scene = LAB.with_settings(LAB.opening_scene(), {"threshold": "1/30", "m": 20})
    (row,) = showcase.frame_of(scene).pictures[-1].rows
    assert row.exact.sum() == pytest.approx(1)
    assert row.exact[row.failing].sum() == pytest.approx(row.law.failure(Fraction(1, 30)))


@in_window("sandbox", runs=50)
async def test_the_sandbox_has_the_sample_size_tab(app):
    """One point that is always labelled 1: a tie with no examples, and then no mistake."""
    experiment = make_experiment("custom", tables("0 1", "1", "1"))
    app.live.edit(lambda scene: edits.with_experiment(scene, experiment))
    await app.press("Sample size")
    assert "On this one distribution, ERM needs 1 example " in app.page.sentence.text()
    assert not app.layout_faults()


@in_window("shapes", runs=5)
async def test_each_promise_has_its_own_look_and_one_off_the_chart_has_an_arrow(app):
    await app.press("Sample size")
    lines = app.tagged(0, "upper bound")
    assert len({each.colour for each in lines}) == len(lines) == 2
    styles = [each.style for each in plane(app).marks if each.name == "upper bound"]
    assert len({id(LOOKS[each].shape) for each in styles}) == 3
    assert {"→", "VC bound: 743,048 suffice (off the chart)"} <= set(app.words(0))


@pytest.mark.parametrize("lab", ["shapes", "population", "sandbox"])
def test_one_distribution_is_not_called_a_family(lab):
    (frame,) = showcase.frames(lab, "sample-size")
    figures = (each.meaning for chart in frame.pictures for each in chart.headlines)
    said = " ".join([frame.sentence, *(each.caption for each in frame.pictures), *figures])
    assert "this one distribution" in said
    assert not re.search("family|floor|every distribution|distributions", said)


@pytest.mark.parametrize("noise", [Fraction(0), Fraction(1, 10)])
def test_the_strips_hide_no_score(noise):
    values = {"guess": "0.25 0.25 0.5 0.75", "strips": "yes", "noise": noise}
    regions, beside, _ = compose(
        LAB.with_settings(LAB.opening_scene(), values), compute_now
    ).pictures
    error = noise + (1 - 2 * noise) / 8
    assert regions.verdict.startswith(f"Your true error is {float(error)}. The learner's is 0.")
    assert beside.gauges and bool(beside.notes) == bool(noise)


@in_window("shapes", runs=5)
async def test_an_error_can_be_read_off_the_scale(app):
    (bar,) = (each.area for each in app.tagged(1, "gauge") if each.area.width())
    places = [each.line.x1() for each in app.tagged(1, "scale")]
    values = [float(text) for text in app.words(1)[-len(places) :]]
    assert np.interp(bar.right(), places, values) == pytest.approx(gauges(app)["true-error"])

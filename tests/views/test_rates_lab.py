"""The Rates lab, and the slider of the noisy cube."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from explorer.files.sessions import open_session, save_session
from explorer.labs.rates.lab import LAB, rates_job
from explorer.labs.rates.scene import RatesScene
from explorer.models.complexity.need import Complexity
from explorer.models.errors import InputError
from explorer.models.rates.curves import compute_rates, plan
from explorer.session.document import Session
from explorer.worker.jobs import Pending, Unavailable
from tests.views.driver import in_window


@in_window("rates")
async def test_the_curves_and_the_table_show_the_model(app):
    rates = compute_rates(app.scene.settings())
    for card, family in ((0, rates.by_epsilon), (2, rates.by_d)):
        for curve in family:
            expected = [[point.x for point in curve.points], [point.m for point in curve.points]]
            assert 10 ** app.values(card, f"{curve.regime.title} points") == pytest.approx(
                np.array(expected)
            )
            assert f"{curve.exponent:.2f}" in app.words(card)
    table = app.words(1)[app.words(1).index("Fixed") :]
    for curve in rates.by_epsilon:
        assert table[table.index(curve.regime.title) + 1] == f"{curve.exponent:.2f}"
    lower, truth, upper = (
        app.values(0, name)[1] for name in ("Theorem 1 (Lemma 2)", "Agnostic", "ERM's upper bound")
    )
    assert (lower < truth).all() and (truth < upper).all()
    for size in ((1280, 720), (1920, 1080), (1024, 768)):
        app.window.resize(*size)
        for _ in range(2):
            await app.press("Bounds")
            assert (app.layer(0, "ERM's upper bound") is not None) == app.scene.bounds
            assert not app.layout_faults()


@in_window("rates")
async def test_every_curve_opens_its_lab(app):
    for curve in compute_rates(app.scene.settings()).by_epsilon:
        point = curve.points[-1]
        x, y = app.layer(0, f"{curve.regime.title} points").item.getData()
        await app.click(0, x[-1], y[-1])
        assert app.scene.lab == curve.regime.construction
        assert app.scene.experiment == replace(point.experiment, m=point.m)
        assert app.scene.delta == Fraction(1, 4)
        app.live.undo()
        await app.settle()
    row = app.cards[1].drawing.targets[1].area.center()
    await app.click(1, row.x(), row.y())
    assert app.scene.lab == "rare-points"


@in_window("rates")
async def test_the_noise_bends_the_tsybakov_curve(app):
    field = app.page.declared.widgets[3]
    for a, twin in (("0", "Realizable"), ("1", "Agnostic")):
        app.type_now(field, a)
        await app.settle()
        assert app.values(0, "Tsybakov") == pytest.approx(app.values(0, twin))
        assert not app.layout_faults()
    app.type_now(field, "3")
    assert field.bubble and app.scene.a == "1"


@in_window("rates")
async def test_unfinished_frames_are_readable(app):
    known = compute_rates(app.scene.settings())
    missing = Complexity(None, "The search stopped.", 10, "exact")
    for scene in (RatesScene(), RatesScene(1, "1/128", "1e-6"), RatesScene(64, bounds=False)):
        answers = [Pending(), Unavailable("Stopped.", True)]
        for count in (1, 2):
            found = {p.experiment: p.needed for c in known.by_epsilon for p in c.points[:count]}
            found[known.points[2].experiment] = missing
            answers.append(Pending(plan(scene.settings()).knowing(found)))
        for answer in answers:
            frame = LAB.compose(scene, {rates_job(scene.settings()): answer}.get)
            app.page.show_frame(frame)
            assert "of 48 points" in frame.sentence
            assert not app.layout_faults()


def test_a_saved_scene_reopens_equal(tmp_path):
    path, session = tmp_path / "rates.json", Session((RatesScene(16, "1/32", "1/20", "1", False),))
    save_session(session, path)
    assert open_session(path) == session
    path.write_text(path.read_text("utf-8").replace('"1/20"', '"2"'), "utf-8")
    with pytest.raises(InputError, match="delta"):
        open_session(path)


def is_one_row(app):
    middles = [
        each.geometry().center().y() for each in (app.controls.dial, app.controls.more.parent())
    ]
    return abs(middles[0] - middles[1]) < 5


@in_window("noisy-cube", runs=100)
async def test_one_slider_walks_from_realizable_to_assouad(app):
    dial, titles = app.controls.dial, []
    assert dial.entry.text() == "0.5"
    place = dial.slider.mapTo(app.window, dial.slider.pos())
    for step in range(21):
        dial.slider.setValue(step)
        await app.settle()
        cube = app.scene.experiment.construction
        assert cube.default_threshold == Fraction(1, 16)
        assert cube.margin == pytest.approx(0.25 ** (step / 20) / 2, rel=0.006)
        assert (dial.slider.value(), Fraction(dial.entry.text())) == (step, Fraction(step, 20))
        assert dial.slider.mapTo(app.window, dial.slider.pos()) == place
        assert is_one_row(app) and not app.layout_faults()
        titles.append(app.cards[1].picture.title.partition(": ")[2])
    assert titles == ["realizable", *["Tsybakov noise"] * 19, "Assouad's cube"]

    await app.type(margin="1/16", mass="1/2")
    assert dial.entry.text() == "0.75"
    for learner in ("posterior", "memorise", "one-example", "always-positive"):
        await app.choose(app.controls.learner, learner)
        assert is_one_row(app), learner
    app.live.open_lab("assouad")
    await app.settle()
    assert app.controls.dial is None

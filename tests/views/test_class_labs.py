"""Shattering, the Class inspector and the Sandbox, by mouse and keys."""

from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from explorer.labs.inspector import edits as table_edits
from explorer.labs.registry import LABS
from explorer.labs.shattering import edits as shatter_edits
from explorer.models.classes import CLASSES
from explorer.models.finite.families import FAMILIES
from explorer.models.finite.tables import FiniteClass
from explorer.session.document import Session
from explorer.session.script import Script
from explorer.views.documents.import_dialog import ImportDialog
from explorer.views.look.theme import LIGHT
from tests.labs.test_class_pictures import data_set
from tests.views.driver import LEFT, in_window

PLAIN = Qt.KeyboardModifier.NoModifier


def pixel(app, x, y):
    area = app.cards[0].drawing.ground.area
    left, bottom, right, top = app.scene.view
    across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
    return QPoint(
        round(area.left() + across * area.width()), round(area.bottom() - up * area.height())
    )


async def click_at(app, x, y, button=LEFT):
    QTest.mouseClick(app.cards[0].viewport(), button, pos=pixel(app, x, y))
    await app.settle()


def covered(app, tag, points_tag):
    (shape,) = (mark for mark in app.tagged(0, tag) if hasattr(mark, "path"))
    return [
        (shape.path.contains(QPointF(x, y)), label) for x, y, label in app.labels(0, points_tag)
    ]


async def click_target(app, card, start):
    targets = app.cards[card].drawing.targets
    tips = [(each, each.tip() if callable(each.tip) else each.tip) for each in targets]
    centre = next(each for each, tip in tips if tip.startswith(start)).area.center()
    await app.click(card, centre.x(), centre.y())


@in_window("shattering")
async def test_points_are_added_labelled_dragged_and_deleted(app):
    await app.press("Clear")
    for place in ((-2, 0), (2, 0), (0, 2)):
        await click_at(app, *place)
    await click_at(app, 0, 2)
    assert (app.scene.arrangement.points, app.scene.labels) == (
        ((-2, 0), (2, 0), (0, 2)),
        (True, True, False),
    )
    assert all(inside == label for inside, label in covered(app, "witness", "points"))
    assert (len(app.tagged(1, "possible")), app.button("Use these points").isEnabled()) == (8, True)

    view = app.cards[0].viewport()
    QTest.mousePress(view, LEFT, pos=pixel(app, 0, 2))
    for y, impossible in ((1, 0), (0.1, 2)):
        QTest.mouseMove(view, pixel(app, 0, y))
        await app.settle()
        assert len(app.tagged(1, "impossible")) == impossible
    QTest.mouseRelease(view, LEFT, pos=pixel(app, 0, 0.1))
    assert (app.scene.arrangement.points[2], app.scene.labels[2]) == ((0, 0), False)
    assert "Impossible" in " ".join(app.words(0))
    assert (len(app.tagged(0, "wrong")), app.button("Use these points").isEnabled()) == (3, False)
    assert 10 ** app.values(2, "the first n of these points")[1] == pytest.approx([1, 2, 4, 6])

    await click_at(app, 2, 0, Qt.MouseButton.RightButton)
    assert app.scene.arrangement.points == ((-2, 0), (0, 0))
    app.live.undo()
    app.live.undo()
    assert app.scene.arrangement.points[2] == (0, 2)


@in_window("shattering")
async def test_points_can_be_handled_from_the_keyboard(app):
    card, (x, y) = app.cards[0], app.scene.arrangement.points[0]
    card.setFocus(Qt.FocusReason.TabFocusReason)
    QTest.keyClick(card, Qt.Key.Key_Up, Qt.KeyboardModifier.ShiftModifier)
    assert app.scene.arrangement.points[0] == (x, y + Fraction(1, 2))
    QTest.keyClick(card, Qt.Key.Key_Delete)
    await app.press("Add point")
    for _ in range(9):
        await app.press("Add point")
    assert f"{12 * 11 + 2}" in app.words(1)  # Cover's count, so no three are on a line.


@pytest.mark.parametrize("name", CLASSES)
@in_window("shattering")
async def test_every_class_has_its_presets_and_leads_to_assouad(app, name):
    await app.choose(app.page.toolset_of(app.live.scene).shapes, name)
    shapes = app.scene.arrangement.shapes
    await app.press("One point more")
    assert ("Impossible" in " ".join(app.words(0))) == (shapes.vc_dimension is not None)
    assert not app.layout_faults()
    await app.press("Largest shattered set")
    assert not app.tagged(1, "impossible")
    await click_target(app, 1, "Can be")
    assert not any(app.scene.labels)
    count = len(app.scene.labels)
    await app.press("Use these points")
    assert (app.scene.lab, app.scene.experiment.construction.sites) == ("assouad", count)
    for _ in range(3):
        truth = app.scene.showing.run_of(app.scene.simulation).truths[0]
        assert sum(app.signs(0, "best")) == truth.sum()
        for tag in ("best", "learned") if shapes.movable else ():
            assert all(inside == label for inside, label in covered(app, tag, tag))
        assert not app.layout_faults()
        await app.press("New sample")
    await app.type(d=count + 1)
    assert app.scene.chosen_points is None


@in_window("shattering")
async def test_beyond_eight_points_counts_arrive_and_the_limit_is_explained(app):
    parabola = tuple((Fraction(i), Fraction(i * i, 50)) for i in range(50))
    app.live.edit(partial(shatter_edits.load_points, points=parabola, labels=None, on_a_line=False))
    await app.settle()
    assert f"{50 * 49 + 2:,}" in app.words(1)
    assert len(app.values(2, "the first n of these points")[0]) == 51
    assert not app.layout_faults()
    await app.press("Add point")
    assert len(app.scene.labels) == 51 and "not counted" in app.words(1)


def lit(app):
    image = app.layer(0, "entries").item.image
    ones, zeros = (
        (image == QColor(c).getRgb()).all(axis=2) for c in (LIGHT.positive, LIGHT.negative)
    )
    solid = ones | zeros
    return ones[np.ix_(solid.any(axis=1), solid.any(axis=0))]


@in_window("inspector")
async def test_each_finding_lights_its_witness_and_the_matrix_can_be_edited(app):
    assert len({tuple(row) for row in lit(app)}) == 4 == 2 ** lit(app).shape[1]
    await click_target(app, 1, "Diameter")
    assert lit(app).shape == (2, 4)
    assert (lit(app)[0] != lit(app)[1]).all()
    await click_target(app, 1, "Least unshattered")
    assert (lit(app).shape, lit(app).all(axis=1).any()) == ((7, 3), False)
    await click_target(app, 2, "n = 4")
    assert lit(app).shape == (11, 4)
    await click_target(app, 0, "h1 at x1")
    assert (app.scene.family, bool(app.scene.table.matrix[0, 0])) == (None, True)
    assert "10 distinct rows" in app.words(1)


@pytest.mark.parametrize("family", FAMILIES)
@in_window("inspector")
async def test_every_family_is_readable_and_its_hard_cases_run_or_say_why(app, family):
    controls = app.page.toolset_of(app.live.scene)
    await app.choose(controls.family, family)
    assert not app.layout_faults()
    for button, case in zip(controls.cases, app.page.frame.offer[0], strict=True):
        assert button.isEnabled() == (case.unavailable is None)
        if case.unavailable:
            assert case.unavailable in app.page.sentence.text()
            continue
        await app.press(button.text())
        assert app.scene.experiment.construction.id == case.construction
        assert app.page.heading.origin.text() == case.explanation
        first, *rivals = (tally.failures(app.scene.threshold) for tally in app.scene.tallies)
        assert first == 0 < rivals[0] if case.title == "Nothing to learn" else first > 0
        assert not app.layout_faults()
        await app.press("Class inspector")


@in_window("inspector")
async def test_a_long_search_shows_bounds_and_can_be_stopped(app):
    table = FiniteClass.unnamed(np.random.default_rng(0).random((2000, 200)) < 0.5)
    app.live.edit(partial(table_edits.load_class, table=table))
    await app.until(lambda: any("goes on" in words for words in app.words(1)))
    assert app.tagged(1, "progress")
    await app.press("Stop")
    assert any("cut short" in words for words in app.words(1))
    assert any(words.endswith(" to 10") for words in app.words(1))
    assert app.button("Resume")
    assert not app.layout_faults()


@in_window("sandbox")
async def test_the_tables_are_edited_in_place(app):
    await app.press("Edit table")
    view, model = app.page.editor.view, app.page.editor.model

    async def type_in(row, column, text):
        view.setCurrentIndex(model.index(row, column))
        view.edit(view.currentIndex())
        editor = next(each for each in view.findChildren(QLineEdit) if each.isVisible())
        editor.setText(text)
        QTest.keyClick(editor, Qt.Key.Key_Return)
        await app.settle()
        await app.settle()

    await type_in(0, 1, "3/5")
    await type_in(1, 0, "1.5")
    assert "at most 1" in app.page.notice.text()
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(model.index(2, 0)).center())
    await app.press("+ point")
    custom = app.scene.experiment.construction
    assert (custom.distribution.weights[1], custom.distribution.chances[0]) == (
        Fraction(3, 5),
        Fraction(1, 10),
    )
    assert (custom.hypotheses.matrix.shape, bool(custom.hypotheses.matrix[0, 0])) == ((6, 6), False)
    assert "scaled" in app.page.editor.status.text()
    await app.press("Edit table")
    assert "scaled" in " ".join(app.words(1))
    assert app.values(1, "true +", "true −")[1] == pytest.approx([0.1, 0.3, 0.7, 0.4, 0.9, 0.5])
    assert "uniform" in " ".join(app.words(2))


async def offered(app):
    await app.settle()
    return next(each for each in app.window.findChildren(ImportDialog) if each.isVisible())


@in_window("inspector")
async def test_a_pasted_table_is_previewed_transposed_and_only_then_taken(app):
    before = app.scene
    dialog = await pasted(app, "\t<b>é\tb\tc\nfirst\t1\t0\t1\nsecond\t0\t0\t1\n")
    assert (dialog.preview.model().rowCount(), app.scene) == (2, before)
    dialog.transpose.click()
    await app.settle()
    QTest.mouseClick(dialog.load, LEFT)
    await app.settle()
    assert (app.scene.table.hypotheses, app.scene.table.points) == (
        ("<b>é", "b", "c"),
        ("first", "second"),
    )
    assert "<b>é" in app.words(0)


async def pasted(app, text):
    QApplication.clipboard().setText(text)
    QTest.keyClick(app.window, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    return await offered(app)


async def choose(app, box, text):
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchContains))
    box.activated.emit(box.currentIndex())
    await app.settle()


@in_window("shattering")
async def test_the_preview_asks_for_the_columns_and_then_for_the_positive_class(app):
    dialog = await pasted(app, "a,b,c,kind\n0,5,0,oak\n2,6,0,fir\n1,7,3,elm\n3,8,4,oak")
    assert ("“Columns”" in dialog.message.text(), dialog.load.isEnabled()) == (True, False)
    await choose(app, dialog.choices.first, "a")
    await choose(app, dialog.choices.second, "c")
    assert ("“Positive”" in dialog.message.text(), dialog.load.isEnabled()) == (True, False)
    await choose(app, dialog.choices.positive, "fir")
    QTest.mouseClick(dialog.load, LEFT)
    await app.settle()
    assert app.scene.arrangement.points == ((0, 0), (2, 0), (1, 3), (3, 4))
    assert app.scene.labels == (False, True, False, False)


@in_window("inspector")
async def test_the_preview_asks_about_a_first_row_that_could_be_either(app):
    dialog = await pasted(app, "who,whom\nash,elm\nelm,fir")
    await choose(app, dialog.kind, "graph")
    assert ("“First row”" in dialog.message.text(), dialog.load.isEnabled()) == (True, False)
    await choose(app, dialog.header, "Header")
    QTest.mouseClick(dialog.load, LEFT)
    await app.settle()
    assert app.scene.table.points == ("ash", "elm", "fir")


@in_window("inspector")
async def test_the_preview_asks_which_columns_hold_a_set_and_its_item(app):
    dialog = await pasted(app, "1,milk\n1,bread\n2,milk")
    await choose(app, dialog.kind, "sets")
    assert ("“Columns”" in dialog.message.text(), dialog.load.isEnabled()) == (True, False)
    await choose(app, dialog.choices.first, "1")
    await choose(app, dialog.choices.second, "2")
    QTest.mouseClick(dialog.load, LEFT)
    await app.settle()
    assert (app.scene.table.hypotheses, app.scene.table.points) == (("1", "2"), ("milk", "bread"))


@in_window("sandbox")
async def test_dropped_files_fill_the_sandbox_and_a_bad_one_changes_nothing(app, tmp_path):
    async def drop(text):
        (tmp_path / "table.csv").write_text(text, encoding="utf-16")
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(tmp_path / "table.csv"))])
        app.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
        return await offered(app)

    for text in ("h;sun;rain\nyes;1;1\nno;0;0\n", "Point;Weight;P(y=1)\nrain;3;0,25\nsun;1;1\n"):
        QTest.mouseClick((await drop(text)).load, LEFT)
        await app.settle()
    dialog = await drop("point,weight,P(y=1)\nSun,1,1\nRain,1,0\n")
    assert ("no such column" in dialog.message.text(), dialog.load.isEnabled()) == (True, False)
    dialog.reject()
    before = app.scene
    assert before.experiment.construction.best_error == Fraction(7, 16)
    dialog = await drop("h;a;b\nx;1;7\ny;0;1\n")
    assert ("row 2" in dialog.message.text(), dialog.load.isEnabled()) == (True, False)
    dialog.reject()
    assert app.scene is before


@pytest.mark.parametrize("lab", ["shattering", "inspector"])
@in_window()
async def test_a_saved_scene_looks_the_same(app, tmp_path, lab):
    await click_target(app, 0, "Point 2" if lab == "shattering" else "h2 at x2")
    app.window.setFocus()
    scene, looked = app.scene, app.page.cards.grab().toImage()
    app.window.documents.save_to(tmp_path / "a.json")
    await app.press("Le Cam's coin")
    app.window.files.open_file(tmp_path / "a.json")
    await app.settle()
    assert (app.scene, app.page.cards.grab().toImage()) == (scene, looked)


@in_window("assouad")
async def test_a_hard_case_is_run_only_for_the_class_that_it_was_found_in(app):
    button = app.page.toolset_of(LABS["inspector"].opening_scene()).cases[0]
    app.live.open_lab("inspector")
    button.click()  # No frame of this lab has come yet.
    assert app.scene.lab == "inspector"
    await app.settle()
    app.type_now(app.page.toolset_of(app.live.scene).values["d"], "1")
    button.click()  # The frame is still of the last class.
    assert app.scene.lab == "inspector"
    await app.settle()
    button.click()
    assert app.scene.experiment.construction.sites == 1


@in_window("shattering")
async def test_a_data_set_is_drawn_whole_and_only_the_points_in_the_way_are_numbered(app):
    scene = data_set(tall=20)
    app.live.start(shatter_edits.flip_label(scene, 100))
    await app.settle()
    assert len(app.labels(0, "points")) == 300 and "not counted" in app.words(1)
    assert "101" in app.words(0) and "299" not in app.words(0)
    assert not app.layout_faults()


def hidden_class():
    scene = table_edits.from_family("at-most-d-ones", {})
    return Session((scene,), (Script(question="What is it like?", answer_hidden=True),))


@in_window("inspector", session=hidden_class)
async def test_the_buttons_do_not_tell_a_hidden_answer(app):
    def told():
        buttons = map(app.button, ("Shattered set", "Two far hypotheses", "Unshattered set"))
        return {(each.isEnabled(), each.toolTip()) for each in buttons}

    before = told()
    assert len(before) == 1 and app.layer(0, "entries")
    await app.key("PgDown")
    assert len(told()) == 3
    await app.key("PgUp")
    assert told() == before

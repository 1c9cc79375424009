"""Controls, running, undo and files."""

import asyncio
import gc
import json
import threading

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QSlider,
)

from explorer.cli import main
from explorer.labs.registry import EXPERIMENT_LABS, LABS
from explorer.views.look.theme import DARK
from explorer.worker.sampling import count_runs
from tests.views.driver import LEFT, in_window

CONTROL = Qt.KeyboardModifier.ControlModifier


def contents(tally):
    return dict(zip(tally.steps.tolist(), tally.counts.tolist(), strict=True))


@in_window()
async def test_the_window_and_the_command_line_count_the_same(app, capsys):
    app.live.slow_start = True
    await app.type(runs=9, d=6, epsilon="1/16", m=50, seed=99)
    app.live.slow_start = False
    await app.type(runs=12_345)
    main("simulate assouad d=6 epsilon=1/16 -m 50 --trials 12345 --seed 99 --json".split())  # noqa: SIM905
    law = json.loads(capsys.readouterr().out)["law"]
    assert contents(app.scene.tallies[0]) == {round(v["excess"] * 24): v["count"] for v in law}


@in_window()
async def test_a_bad_value_is_explained_beside_its_field_and_changes_nothing(app):
    before, field = app.scene, app.controls.parameters["epsilon"]
    await app.type(epsilon="<b>0.7")
    assert app.scene is before
    assert field.bubble.isVisible()
    assert "'<b>0.7'" in field.bubble.text()
    assert "at most 1/4" in field.bubble.text()
    assert field.bubble.textFormat() == Qt.TextFormat.PlainText
    assert (
        field.bubble.pos() - field.mapTo(app.window, field.rect().bottomLeft())
    ).manhattanLength() < 12
    QTest.keyClick(field.entry, Qt.Key.Key_Escape)
    assert (field.entry.text(), field.bubble) == ("1/10", None)


@in_window(runs=40_000)
async def test_a_drag_draws_live_never_mixes_runs_and_is_one_undo_step(app):
    start, frames, slider = app.scene, [], app.controls.examples.slider
    app.live.on_frame = lambda frame: (frames.append(frame.scene), app.page.show_frame(frame))
    slider.setSliderDown(True)
    for position in range(5, 40, 3):
        slider.setValue(position)
        await app.until(lambda: frames and frames[-1].experiment.m == slider.value())
    slider.setSliderDown(False)
    await app.settle()
    assert app.controls.examples.entry.text() == "38"
    for scene in (scene for scene in frames if scene.runs):
        assert contents(scene.tallies[0]) == contents(count_runs(scene.simulation, scene.runs)[0])
    QTest.keyClick(app.controls.examples.entry, Qt.Key.Key_Z, CONTROL)
    assert app.scene is start
    app.window.commands.redo.trigger()
    assert app.scene.experiment.m == 38


@in_window(running=False)
async def test_run_pause_replay_new_seed_and_reset(app):
    assert app.scene.runs == 0
    app.live.slow_start = True
    QTest.mouseClick(app.button("Run"), LEFT)
    await app.until(lambda: app.scene.runs)
    assert app.scene.runs < 5
    await app.press("Pause")
    paused = app.scene.runs
    await asyncio.sleep(0.3)
    assert app.scene.runs == paused
    (progress,) = app.tagged(3, "progress")
    assert 0 < progress.area.width() < 10
    app.live.slow_start = False
    await app.press("Run")
    first = app.scene.tallies[0]
    await app.press("Replay")
    assert app.scene.tallies[0] is not first
    assert contents(app.scene.tallies[0]) == contents(first)
    await app.press("More")
    await app.press("New seed")
    assert contents(app.scene.tallies[0]) != contents(first)
    await app.press("More runs")
    assert app.scene.runs == 6000
    app.window.commands.reset.trigger()
    assert app.scene.simulation == LABS["assouad"].opening_scene().simulation


@in_window()
async def test_letter_keys_work_again_after_typing(app):
    entry = app.controls.examples.entry
    for leave in (Qt.Key.Key_Return, Qt.Key.Key_Escape, None):
        number = app.scene.showing.number
        QTest.mouseClick(entry, LEFT)
        assert entry.hasFocus()
        if leave:
            QTest.keyClick(entry, leave)
        else:
            await app.click(1, 200, 100)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_N)
        assert (app.scene.showing.number, entry.text()) == (number + 1, "32")


@in_window(running=False)
async def test_undoing_a_change_of_view_keeps_the_runs_and_a_slider_keeps_the_run(app):
    await app.press("New sample")
    await app.press("Hide truth")
    await app.press("Run")
    app.live.undo()
    assert (app.scene.showing.hidden, app.scene.runs) == (False, 600)
    await app.type(m=40)
    assert app.scene.showing.number == 1


@in_window()
async def test_larger_text_is_larger_in_the_panels_too(app):
    scales = []
    for _ in range(4):
        scales.append(app.cards[0].drawing.theme.scale)
        QTest.keyClick(app.window, Qt.Key.Key_Equal, CONTROL)
        await app.settle()
        assert not app.layout_faults()
    assert scales == pytest.approx([1, 1.1, 1.25, 1.4], abs=0.01)


@in_window()
async def test_each_lab_keeps_its_state(app):
    await app.type(d=3)
    left = app.scene
    await app.press("Le Cam's coin")
    assert list(app.controls.parameters) == ["epsilon"]
    assert "coin" in app.page.heading.question.text()
    await app.press("Assouad's cube")
    assert app.scene is left


@pytest.mark.parametrize("lab", EXPERIMENT_LABS)
@in_window()
async def test_a_saved_scene_looks_the_same_and_goes_on(app, tmp_path, lab):
    await app.press("Pin")
    runs = 50 if lab in ("coupons", "population") else 500  # Their runs take milliseconds.
    await app.type(m=13, runs=runs)
    await app.press("New sample")
    await app.press("+1 example")
    looked = app.page.cards.grab().toImage()
    QTest.keyClick(app.window, Qt.Key.Key_S, CONTROL)
    dialog = app.window.findChild(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / "class"))
    dialog.accept()
    await app.settle()
    await app.type(m=3)
    app.window.files.recent.aboutToShow.emit()
    (recent,) = app.window.files.recent.actions()
    assert recent.text().endswith("class.json")
    recent.trigger()
    await app.settle()
    await app.answer("Don't save")
    assert app.page.cards.grab().toImage() == looked
    await app.press("More runs")
    assert contents(app.scene.tallies[0]) == contents(
        count_runs(app.scene.simulation, 10 * runs)[0]
    )


@in_window()
async def test_a_bad_file_is_explained_and_the_work_stays(app, tmp_path):
    (tmp_path / "bad.json").write_text("{")
    before = app.scene
    app.window.files.open_file(tmp_path / "bad.json")
    await app.settle()
    assert "bad.json" in app.window.findChild(QMessageBox).text()
    assert app.scene is before


@in_window()
async def test_the_theme_reaches_the_panels_and_the_export(app, tmp_path):
    app.window.set_theme(DARK)
    app.window.exporter.export_to(tmp_path / "out.png")
    await app.until(lambda: not app.window.exporter.busy)
    await app.settle()
    assert app.cards[1].grab().toImage().pixelColor(8, 100).name() == DARK.card
    image = QImage(str(tmp_path / "out.png"))
    assert (image.width(), image.pixelColor(2, 2).name()) == (1920, DARK.window)
    assert "m = 32" in image.text("Description")


@in_window()
async def test_a_stray_scroll_changes_nothing(app):
    before, looked = app.scene, app.page.grab().toImage()
    for widget in (app.controls.examples.slider, app.controls.learner, app.cards[3].viewport()):
        spot, keys = QPointF(20, 10), Qt.KeyboardModifier.NoModifier
        wheel = QWheelEvent(
            spot,
            spot,
            QPoint(),
            QPoint(0, -240),
            Qt.MouseButton.NoButton,
            keys,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(widget, wheel)
    await app.settle()
    assert (app.scene, app.page.grab().toImage()) == (before, looked)


@in_window()
async def test_the_keyboard_reaches_everything_in_reading_order(app):
    await app.press("More")
    kinds = (QAbstractButton, QComboBox, QLineEdit, QSlider)
    controls = [w for w in app.page.findChildren(object) if isinstance(w, kinds) and w.isVisible()]
    assert all(control.accessibleName() and control.toolTip() for control in controls)
    app.button("+1 example").setFocus()
    visited = []
    for _ in range(60):
        visited.append(QApplication.focusWidget())
        QTest.keyClick(visited[-1], Qt.Key.Key_Tab)
    assert {*controls, *app.cards} <= set(visited)
    fields = [*app.controls.parameters.values(), app.controls.examples]
    places = [visited.index(each) for each in (*(f.entry for f in fields), app.controls.learner)]
    assert places == sorted(places)

    truth = app.signs(0, "best")
    app.cards[0].setFocus()
    QTest.keyClick(app.cards[0], Qt.Key.Key_Right)
    QTest.keyClick(app.cards[0], Qt.Key.Key_Return)
    await app.settle()
    assert app.signs(0, "best") == [truth[0], not truth[1], *truth[2:]]
    QTest.keyClick(app.cards[0], Qt.Key.Key_H)
    assert app.scene.showing.hidden


@pytest.mark.parametrize("lab", ["shapes", "bounds", "shattering", "inspector"])
@in_window()
async def test_tab_reaches_the_controls_of_a_lab_opened_later_before_its_panels(app, lab):
    app.live.open_lab(lab)
    await app.until(lambda: app.page.frame.scene.lab == lab)
    kinds = (QAbstractButton, QComboBox, QLineEdit, QSlider)
    toolset = app.page.toolset_of(app.scene)
    controls = [w for w in toolset.findChildren(object) if isinstance(w, kinds) and w.isVisible()]
    app.window.centralWidget().setFocus()
    visited = []
    while app.window.focusWidget() is not app.cards[0]:
        app.window.focusNextChild()
        visited.append(app.window.focusWidget())
    assert len(controls) > 3 and [each for each in visited if each in controls] == sorted(
        controls, key=lambda each: each.mapTo(toolset, each.rect().center()).x()
    )


@in_window("shapes")
async def test_a_list_keeps_its_size_in_focus_and_shows_every_entry(app):
    box = app.controls.choices["class"]
    size = box.sizeHint()
    box.setFocus()
    await app.choose(box, "intervals")
    await app.choose(box, "rectangles")
    assert box.hasFocus() and box.sizeHint() == size
    box.showPopup()
    view = box.view()
    rows = [view.visualRect(view.model().index(row, 0)) for row in range(box.count())]
    assert all(view.viewport().rect().contains(each.center()) for each in rows)
    box.hidePopup()


@in_window()
async def test_garbage_is_collected_and_only_on_the_interface_thread(app):
    threads = set()
    gc.callbacks.append(lambda phase, details: threads.add(threading.current_thread()))
    try:
        for lab in ("Hidden majority", "Shattering", "Class inspector", "Sandbox"):
            for _ in range(gc.get_threshold()[0]):  # Enough cycles for a collection to be due.
                cycle = []
                cycle.append(cycle)
            await app.press(lab)
    finally:
        gc.callbacks.pop()
    assert threads == {threading.main_thread()}


@in_window()
async def test_closing_mid_run_leaves_nothing_behind(app):
    app.type_now(app.controls.runs, "1e9")
    await app.until(lambda: app.scene.runs > 20_000)
    app.window.close()
    app.answer_now("Don't save")
    assert app.window.close_requested.is_set()
    assert app.live.sampling

"""The stage and its keys, on one display and on two."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtWidgets import QApplication, QWidget

from explorer.files.lectures import LECTURES
from explorer.labs.experiment import jobs
from explorer.labs.experiment.pictures.histogram import BARS, LAW
from explorer.session import edits as session_edits
from explorer.session.navigator import NextStep
from explorer.worker.jobs import Background
from tests.views.displays import on_two_displays
from tests.views.driver import field_of, in_window, layout_faults, letterings, words
from tests.views.sessions import MARKUP, small_lecture


def type_sizes(stage):
    return [mark.font.pixelSize() for mark, _ in letterings(*stage.slide.laid_out.words)]


def assert_words_fit(stage):
    slide = stage.slide
    for name, place in slide.laid_out.places.items():
        assert QRectF(slide.rect()).adjusted(-1, -1, 1, 1).contains(place), name
        assert slide.cards.isHidden() or not place.intersects(QRectF(slide.cards.geometry())), name


@in_window(session=small_lecture, running=False)
async def test_page_down_reveals_runs_and_moves_on_and_page_up_goes_back(app):
    stage, seen = await app.present(), []
    for _ in range(8):
        covered = app.scene.shows_runs and {BARS, LAW} <= stage.frame.pictures[3].hidden
        seen.append((app.live.workspace.place, covered, app.scene.runs))
        assert "Secret" not in words(stage)
        assert ("Often." in words(stage)) == (seen[-1][:2] == (0, False))
        await app.key("PgDown")
    assert seen == [
        *((0, True, 0), (0, False, 0), (0, False, 400)),
        *((1, True, 0), (1, False, 0), (1, False, 300)),
        *((2, False, 0), (2, False, 0)),
    ]
    await app.key("PgUp")
    assert "Plus." in words(stage) and MARKUP in words(stage) and app.scene.runs == 300
    await app.key("PgUp")
    assert "Plus." not in words(stage) and stage.frame.scene.showing.hidden
    await app.key("Esc")
    assert app.window.isVisible() and app.window.presenter is None
    assert app.scene.runs == 300 and not app.window.isWindowModified()
    # The commands change their texts, and the stage's buttons must no longer follow them.
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    await app.key("PgDown")
    await app.key("PgDown")
    assert app.live.workspace.place == 2


@in_window(session=small_lecture, running=False)
async def test_controls_stay_live_and_leave_the_clicker_its_keys(app):
    stage = await app.present()
    field = field_of(stage, "Examples m")
    field.entry.setFocus()
    app.type_now(field, "50")
    await app.settle()
    assert "With 50?" in words(stage) and app.live.workspace.covered
    field.entry.setFocus()
    await app.key("PgDown")
    await app.key("Right")
    assert app.scene.runs == 400
    await app.key("N")
    await app.key("E")
    assert (app.scene.showing.number, app.scene.showing.uncovered) == (1, 1)


@in_window(session=small_lecture, running=False)
async def test_blank_keys_enlarge_and_zoom(app):
    stage = await app.present()
    await app.key("B")
    assert stage.grab().toImage().pixelColor(900, 500) == Qt.GlobalColor.black
    await app.key("PgDown")
    assert stage.blank.isHidden() and app.live.workspace.covered
    await app.key("?")
    assert "Blank the screen" in words(stage)
    await app.key("Esc")
    assert stage.keys.isHidden() and stage.isVisible()
    await app.key("Ctrl+2")
    assert [card.isVisible() for card in stage.cards.cards] == [False, True, False, False]
    sizes = [each.font().pixelSize() for each in stage.findChildren(QWidget) if each.isVisible()]
    before = type_sizes(stage)
    assert min(sizes + before) >= 24
    await app.key("+")
    assert type_sizes(stage)[0] > before[0]
    await app.key("Ctrl+0")
    assert type_sizes(stage) == before


@in_window(session=small_lecture, running=False)
async def test_revealing_moves_nothing_and_the_longest_words_fit(app):
    stage = await app.present((1024, 768))
    before = stage.cards.geometry()
    await app.key("PgDown")
    assert stage.cards.geometry() == before

    script = replace(
        app.live.workspace.slide.script,
        title="Wide " * 40,
        question="Wide " * 200,
        answer="Wide\n" * 12,
        formula="x+" * 99 + "y",
    )
    app.live.rearrange(lambda now: session_edits.set_script(now, script))
    await app.settle()
    assert (stage.width(), stage.height()) == (1024, 768)
    assert_words_fit(stage)
    assert words(stage).count("Wide") == 252 and stage.cards.height() > 250


def test_two_displays(tmp_path):
    on_two_displays("tests.views.two_displays", tmp_path, timeout=180)


@pytest.mark.parametrize("lecture", LECTURES)
@in_window(running=False)
async def test_page_down_alone_gives_each_lecture(app, lecture):
    app.window.documents.open_lecture(lecture)
    await app.settle()
    stage, steps, navigator = await app.present(), [], app.window.navigator
    sizes = [(1920, 1080), (1024, 768)]

    def check():
        where = app.live.workspace.place + 1, app.live.workspace.pressed, sizes[0]
        assert not layout_faults(stage.cards.cards), where
        assert_words_fit(stage)
        assert "{{" not in words(stage) and not stage.frame.pending, where
        assert not stage.frame.cue.warnings, where
        if sizes[0] == (1920, 1080):
            scales = [card.drawing.theme.scale for card in stage.cards.cards if card.isVisible()]
            assert min([stage.theme.scale, *scales]) >= 2 and min(type_sizes(stage)) >= 24, where

    while True:
        check()
        if (step := navigator.next_step) in (NextStep.MOVE_ON, NextStep.END):
            # A change of size is slow, so each scene has one, and is then checked backwards.
            sizes.reverse()
            stage.resize(*sizes[0])
            for press in range(last := app.live.workspace.pressed, -1, -1):
                navigator.press_to(press)
                await app.settle()
                check()
            navigator.press_to(last)
        if step is NextStep.END:
            break
        steps.append((app.live.workspace.place, step))
        await app.key("PgDown")
    assert [place for place, step in steps if step not in (NextStep.RUN, NextStep.MOVE_ON)] == [
        place
        for place, slide in enumerate(app.live.workspace.slides)
        for _ in slide.script.presses[1:]
    ]
    assert NextStep.RUN in dict.fromkeys(step for _, step in steps)
    assert not app.live.workspace.unsaved


@in_window(session=small_lecture, running=False)
async def test_the_next_scene_is_computed_ahead(app, monkeypatch):
    asked, exact_law = [], jobs.exact_law
    monkeypatch.setattr(
        jobs, "exact_law", lambda *given: asked.append(given[0]) or exact_law(*given)
    )
    await app.present()
    assert asked == [app.live.workspace.slides[1].scene.experiment]
    app.window.navigator.go_to(1)
    await app.settle()
    assert len(asked) == 1


@in_window(session=small_lecture, running=False)
async def test_work_for_the_next_scene_waits_until_this_one_is_drawn(app, monkeypatch):
    drawn, start = [], Background._start
    monkeypatch.setattr(
        Background, "_start", lambda *given: drawn.append(app.live.is_drawn) or start(*given)
    )
    app.live.looks_ahead = True
    app.live.edit(lambda scene: scene)
    await app.settle()
    assert drawn and all(drawn)


@in_window("richer")
async def test_the_stages_panels_hold_still_as_the_labs_sentence_changes(app):
    await app.present()
    stage, places = app.window.presenter.stage, set()
    for sentence in ("One row.", "Two\nrows."):
        stage.show_frame(replace(stage.frame, sentence=sentence))
        places.add(stage.cards.geometry().getRect())
    assert len(places) == 1

"""A scene's steps, forwards and back, and that nothing shows before its press."""

import re
from dataclasses import replace

import pytest
from scipy.stats import binom

from explorer.files.lecture_text.reading import read_lecture
from explorer.files.sessions import open_session
from explorer.labs.experiment.pictures.histogram import FAILURE, LAW
from explorer.session import edits as session_edits
from explorer.session.workspace import Workspace
from tests.views.driver import field_of, in_window, words
from tests.views.sessions import STEPPED, stepped_lecture

NAMES = "Alpha Bravo Charlie Delta Echo Foxtrot Golf Hotel India Juliett Welcome Hush"
RUNS = 10_000
FAILS = {m: f"{binom.cdf(m // 2, m, 0.6):.1%}" for m in (5, 21)}


def initials(screen, cards):
    drawn = [line.text for card in cards if card.isVisible() for line in card.drawing.lines]
    said = " ".join([words(screen), screen.slide.accessibleDescription(), *drawn])
    return "".join(name[0] for name in NAMES.split() if name in said)


def state(app):
    scene = app.scene
    return scene.experiment.m, scene.runs, [(x.experiment.m, x.tally.runs) for x in scene.pins]


async def at_the_coin(app, presses):
    """The first press runs."""
    stage = await app.present((1280, 720))
    await app.keys("2", "Return", *["PgDown"] * presses)
    return stage


@pytest.mark.parametrize("presenting", [True, False])
@in_window(session=stepped_lecture, running=False)
async def test_each_press_brings_one_thing_and_page_up_takes_it_back(app, presenting):
    screen = await app.present() if presenting else app.page
    forwards = ["", "A", "AB", "C", "C", "CDH", "CDE", "CDEF", "CDEFG", "I", "IJ"]
    for expected in forwards:
        assert initials(screen, screen.cards.cards) == expected
        await app.key("PgDown")
    for expected in reversed(list(dict.fromkeys(forwards))):
        assert initials(screen, screen.cards.cards) == expected
        await app.key("PgUp")
    assert not app.live.workspace.unsaved


@in_window(session=stepped_lecture, running=False)
async def test_parts_come_with_their_steps_and_nothing_moves(app):
    stage, seen, places = await at_the_coin(app, 1), [], set()
    for _ in range(5):
        drawn = " ".join(line.text for line in stage.cards.cards[3].drawing.lines)
        seen.append((stage.frame.pictures[3].hidden & {LAW, FAILURE}, FAILS[21] in drawn))
        places.add((stage.cards.geometry().getRect(), stage.slide.places()["line-0"].getRect()))
        assert FAILS[5] not in drawn or seen[-1][1]
        await app.key("PgDown")
    assert seen == [({LAW, FAILURE}, False), *[({FAILURE}, False)] * 3, (set(), True)]
    assert len(places) == 1


@in_window(session=stepped_lecture, running=False)
async def test_a_step_pins_changes_and_runs_and_going_back_loses_no_runs(app):
    stage = await at_the_coin(app, 2)
    assert state(app) == (5, RUNS, [])
    counted = app.scene.tallies
    await app.key("PgDown")
    assert state(app) == (21, RUNS, [(5, RUNS)])
    assert "Charlie has 5 examples" in words(stage) and "Echo has 21 examples" in words(stage)
    for _ in range(2):
        await app.key("PgUp")
        assert state(app) == (5, RUNS, []) and app.scene.tallies is counted


@in_window(session=stepped_lecture, running=False)
async def test_the_scene_before_is_as_it_was_left(app):
    stage = await at_the_coin(app, 6)
    assert app.live.workspace.place == 2
    await app.key("PgUp")
    assert state(app) == (21, RUNS, [(5, RUNS)]) and f"Golf fails {FAILS[21]}" in words(stage)


@in_window(session=stepped_lecture, running=False)
async def test_a_save_in_mid_scene_keeps_the_opening_and_leaves_the_screen_alone(app, tmp_path):
    await at_the_coin(app, 4)
    await app.key("Esc")
    app.window.documents.save_to(tmp_path / "a.json")
    await app.settle()
    assert state(app) == (21, RUNS, [(5, RUNS)]) and not app.window.isWindowModified()
    saved = open_session(tmp_path / "a.json")
    coin = saved.scenes[1]
    assert (coin.experiment.m, coin.runs, coin.pins) == (5, RUNS, ())
    assert saved.scripts == stepped_lecture().scripts
    await app.keys("PgUp", "PgUp")
    assert state(app) == (5, RUNS, []) and not app.window.isWindowModified()


@in_window(session=stepped_lecture, running=False)
async def test_undo_and_redo_go_through_the_presses(app):
    stage = await at_the_coin(app, 3)
    await app.key("Ctrl+Z")
    assert state(app) == (5, RUNS, []) and "Echo" not in words(stage)
    app.live.redo()
    await app.settle()
    assert state(app) == (21, RUNS, [(5, RUNS)]) and "Echo" in words(stage)


@in_window(session=stepped_lecture, running=False)
async def test_a_change_by_hand_holds_for_the_whole_scene_unless_a_step_sets_it(app):
    stage = await at_the_coin(app, 3)
    for name, text in (("Bias ε", "1/20"), ("Examples m", "31")):
        (field := field_of(stage, name)).entry.setFocus()
        app.type_now(field, text)
        await app.settle()
    assert "Echo has 31 examples" in words(stage) and app.live.workspace.pressed == 2
    await app.key("PgUp")
    assert re.search("ε = 1/20 · m = 5 ", words(stage))
    app.window.navigator.press_to(2)
    await app.settle()
    assert re.search("ε = 1/20 · m = 21 ", words(stage)) and app.live.workspace.unsaved


@in_window(session=stepped_lecture, running=False)
async def test_a_scene_is_copied_moved_and_reset_in_mid_step(app):
    app.window.navigator.go_to(1)
    app.window.navigator.press_to(2)
    await app.type(m=9)
    await app.key("Ctrl+Backspace")
    assert (app.scene.experiment.m, app.live.workspace.pressed) == (21, 2)
    await app.key("Ctrl+Up")
    assert (app.live.workspace.place, app.live.workspace.pressed) == (0, 2)
    await app.key("Ctrl+D")
    scenes = app.live.workspace.session.scenes
    assert [(each.experiment.m, each.pins) for each in scenes[:2]] == [(5, ())] * 2


@in_window(session=stepped_lecture, running=False)
async def test_a_step_whose_settings_cannot_hold_says_so_and_changes_nothing(app):
    app.window.navigator.go_to(1)
    script = app.live.workspace.slide.script
    steps = (replace(script.steps[1], settings=(("m", "-1"),)),)
    app.live.rearrange(lambda now: session_edits.set_script(now, replace(script, steps=steps)))
    await app.press("Next step")
    assert state(app) == (5, RUNS, []) and "The settings stay as they were" in words(app.page)
    await app.key("PgUp")
    assert "The settings stay" not in words(app.page)


def with_other_steps():
    text = re.sub("Alpha|Bravo|Delta|Echo|Golf|Hotel|Juliett", "Oscar", STEPPED.read_text("utf-8"))
    text = text.replace("m = 21", "m = 41")
    return read_lecture(text, proofread=False)


@in_window(session=stepped_lecture, running=False)
async def test_thumbnails_and_the_overview_are_the_same_whatever_is_to_come(app):
    async def pictures():
        scenes, width = app.window.sidebar.scenes, app.window.theme.px(138)
        await app.until(lambda: all(scenes.thumbnail(row, width) for row in range(3)))
        small = [scenes.thumbnail(row, width).toImage() for row in range(3)]
        await app.present()
        await app.key("O")
        overview = app.window.presenter.overview.grab().toImage()
        await app.keys("Esc", "Esc")
        return [*small, overview]

    before = await pictures()
    app.live.begin(Workspace.of(with_other_steps(), None))
    await app.settle()
    assert await pictures() == before and before[0] != before[1]

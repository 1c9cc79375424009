"""The state machine of test_any_use.py, which runs it with two displays in an empty folder.

The moves are seeded, but the threads that they race with are not, so a failure lists the last.
"""

import asyncio
import gc
import inspect
import json
import os
import random
import re
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import qasync
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication, QLabel

from explorer.files.assignments.submissions import read_submission
from explorer.files.assignments.uploads import Upload
from explorer.files.lectures import LECTURES, SHEETS
from explorer.files.named import open_named
from explorer.files.sessions import open_session, save_session
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.registry import LISTED_LABS, settings_in
from explorer.models.numbers import read_number
from explorer.session import edits as session_edits
from explorer.views.canvas.card import Card
from explorer.views.canvas.ink import Rule, Shape, Words
from explorer.views.canvas.items import Curve
from explorer.views.startup.qt_start import application
from explorer.views.window import MainWindow
from explorer.worker.sampling import count_runs
from tests.views.course import TAG, write_course
from tests.views.driver import words
from tests.views.monkey import NOT_A_NUMBER, Monkey

WINDOWS = int(os.environ.get("PAC_EXPLORER_SOAK", 3))
SEED = int(os.environ.get("PAC_EXPLORER_SOAK_SEED", 8))
MOVES = [
    *("type", "slide", "choose", "press", "point") * 4,
    *("menu", "key", "item", "visit", "tab", "travel", "arrange") * 2,
    *("write", "present", "resize", "paste", "export", "open", "learner"),
    *("clicker", "draw", "plug", "respond"),
]
IN_A_LAB = ["point", "point", "type", "slide", "choose", "press", "press", "tab", "key"]
ON_STAGE = ["clicker"] * 6 + ["draw", "draw", "present", "plug", "slide", "point", "travel"]
IN_A_COPY = ["respond"] * 4 + ["slide", "point", "press", "menu", "travel", "arrange", "learner"]
UNDONE = ["slide", "choose", "type", "draw", "respond", "arrange"]
ACTIVITIES = [
    *("fiddle", "fiddle_and_look", "fiddle_and_save", "work_in_a_lab") * 2,
    *("slide_mid_run", "undo_a_change", "give_a_lecture", "do_homework", "set_or_mark"),
]
MOST_CELLS_RECOUNTED = 300_000
SEEDS = st.integers(0, 2**32)


def coordinates(drawing):
    for mark in drawing.under.marks + drawing.over.marks:
        if isinstance(mark, Rule):
            yield mark.line.toTuple()
        else:
            yield (mark.path.boundingRect() if isinstance(mark, Shape) else mark.area).getRect()
    for layer in drawing.layers.values():
        if "y0" in (options := getattr(layer.item, "opts", {})):
            yield from (options[name] for name in ("x", "y0", "y1", "width"))
        elif isinstance(layer.item, Curve):  # A NaN lifts the pen, so the path is what counts.
            yield layer.item.getPath().boundingRect().getRect()
        elif hasattr(layer.item, "getData"):
            yield from layer.item.getData()


def work_in(workspace):
    """What undo must bring back. Runs may have come meanwhile."""
    slides = [(each.scene.without_runs(), each.script) for each in workspace.current_slides]
    where = workspace.place, workspace.pressed, workspace.attached
    return workspace.view.without_runs(), slides, where, workspace.title, workspace.paper


def saved_of(scene):
    """Tallies, and learners that were read from a file, are never equal to the originals."""
    said = [scene.tab, settings_in(scene), [each.source for each in scene.own_learners]]
    if isinstance(scene, ExperimentScene):
        tallies = *scene.tallies, *(pin.tally for pin in scene.pins)
        said += [(each.steps.tolist(), each.counts.tolist()) for each in tallies]
        said += [replace(scene.showing, kept=None), scene.overlay, scene.adversary]
        scene = replace(scene, pins=tuple(replace(pin, tally=None) for pin in scene.pins))
    return said if scene.own_learners else [*said, scene.settings_only()]


class AnyUse(RuleBasedStateMachine):
    def __init__(self, loop, folder, caught, done):
        super().__init__()
        self.loop, self.caught, self.done = loop, caught, done
        # Other tests leave multiprocessing's tracker running.
        self.processes_before = set(psutil.Process().children())
        self.folder, self.window, self.moves = Path(tempfile.mkdtemp(dir=folder)), None, []

    @initialize(number=SEEDS)
    def launch(self, number):
        async def launch():
            name = self.dice(number).choice([*LISTED_LABS, *LECTURES, *SHEETS])
            self.window = window = MainWindow(open_named(name)[0], None, True)
            window.live.on_error = window.exporter._on_error = self.caught.append
            window.resize(1280, 720)
            window.show()
            window.activateWindow()
            self.monkey = Monkey(window, self.folder)
            (self.folder / "table.csv").write_text("a,b\n0,1\n1,1\n")
            course = self.folder.parent / "course"
            shutil.copytree(course, self.folder, copy_function=shutil.copy, dirs_exist_ok=True)
            return name

        self.step("launch", launch)
        # Chance alone would leave much unvisited in a few windows.
        turn, dice = self.done["launch"] % 3, self.dice(number)
        for lab in list(LISTED_LABS)[turn::3] if self.done["launch"] <= 3 else ():
            self.visit(lab, dice, moves=2)
        (self.give_a_lecture, self.do_homework, self.slide_mid_run)[turn](dice)

    @rule(number=SEEDS)
    def go_on(self, number):
        """One rule, since Hypothesis would spend a whole window on any one of several."""
        dice = self.dice(number)
        getattr(self, dice.choice(ACTIVITIES))(dice)

    def moves_of(self, names, dice, count):
        for name in dice.choices(names, k=count):
            self.step(name, self.monkey.move, name, dice, pause=dice.choice([0, 0, 0.02, 0.06]))

    def visit(self, lab, dice, moves):
        self.step("leave", self.monkey.leave)
        self.step(lab, self.window.sidebar.chosen.emit, lab)
        self.step("wait", self.monkey.wait)
        self.moves_of(IN_A_LAB, dice, moves)

    def work_in_a_lab(self, dice):
        self.visit(dice.choice(list(LISTED_LABS)), dice, moves=6)
        self.step("save", self.what_is_saved_reopens)

    def give_a_lecture(self, dice):
        self.step("leave", self.monkey.leave)
        self.step("lecture", self.monkey.lecture, dice)
        self.step("wait", self.monkey.wait)
        self.step("undo", self.undo_takes_back, "draw", dice)
        self.step("save", self.what_is_saved_reopens)
        for _ in range(6):
            self.moves_of(ON_STAGE, dice, 1)
            self.step("wait", self.monkey.wait)
        self.step("save", self.what_is_saved_reopens)

    def do_homework(self, dice):
        self.step("leave", self.monkey.leave)
        self.step("copy", self.monkey.open_copy, dice)
        self.moves_of(["respond"], dice, 8)
        self.step("save", self.what_is_saved_reopens)
        self.moves_of(IN_A_COPY, dice, 6)
        self.step("save", self.what_is_saved_reopens)

    def set_or_mark(self, dice):
        self.step("leave", self.monkey.leave)
        self.step("sheet", self.monkey.open_sheet, dice)
        self.moves_of(["answer"], dice, 4)

    def undo_a_change(self, dice):
        for name in dice.choices(UNDONE, k=3):
            self.step("undo", self.undo_takes_back, name, dice)

    def fiddle(self, dice):
        self.moves_of(MOVES, dice, 4)

    def fiddle_and_look(self, dice):
        self.fiddle(dice)
        self.step("look", self.frame_is_the_scenes)
        self.step("recount", self.tallies_are_the_scenes)

    def slide_mid_run(self, dice):
        """Chance alone seldom changes a setting while runs are on their way."""
        self.step("leave", self.monkey.leave)
        self.step("sample", self.monkey.sample, dice)
        self.step("recount", self.tallies_are_the_scenes)
        for name in dice.choices(["slide", "slide", "choose", "travel"], k=3):
            self.step(name, self.monkey.move, name, dice, pause=0.06)
            self.step("recount", self.tallies_are_the_scenes)

    def fiddle_and_save(self, dice):
        self.fiddle(dice)
        self.step("save", self.what_is_saved_reopens)

    def teardown(self):
        async def close():
            await self.window.shut_down()
            self.window.deleteLater()
            self.window = self.monkey = None
            await asyncio.sleep(0.01)
            gc.collect()
            assert not [each for each in threading.enumerate() if each.name.startswith("explorer")]
            assert set(psutil.Process().children()) <= self.processes_before

        if self.window:
            self.step("close", close)

    @property
    def frame(self):
        presenter = self.window.presenter
        return (presenter.stage if presenter else self.window.page).frame

    def dice(self, number):
        """Hypothesis likes to repeat a number, which should not repeat the moves."""
        return random.Random(f"{SEED} {number} {self.done['launch']} {len(self.moves)}")

    def step(self, name, move, *arguments, pause=0):
        async def make():
            self.moves.append(name)
            said = move(*arguments)
            self.moves[-1] += f": {await said if inspect.isawaitable(said) else said}"
            await asyncio.sleep(pause)
            self.numbers_are_finite()
            self.the_class_sees_no_secret()

        self.done[name] += 1
        try:
            asyncio.run_coroutine_threadsafe(make(), self.loop).result()
        except Exception as error:
            self.caught.append(error)
        self.judge()

    def judge(self):
        if self.caught:
            error = self.caught[0]
            error.add_note("The last moves:\n" + "\n".join(self.moves[-25:]))
            self.caught.clear()
            raise error

    def numbers_are_finite(self):
        for top in filter(lambda each: each.isVisible(), QApplication.topLevelWidgets()):
            said = [each.text() for each in top.findChildren(QLabel) if each.isVisible()]
            for card in filter(lambda each: each.isVisible(), top.findChildren(Card)):
                said += [each.text for each in card.drawing.over.marks if isinstance(each, Words)]
                for values in coordinates(card.drawing):
                    assert values is None or np.isfinite(values).all(), card.picture.title
            assert not list(filter(NOT_A_NUMBER.search, said))

    def the_class_sees_no_secret(self):
        if not (presenter := self.window and self.window.presenter):
            return
        live = self.window.live
        stage, console, slide = presenter.stage, presenter.console, live.workspace.slide
        assert stage.isVisible() and self.window.isHidden()
        if console.isVisible():
            self.done["on two displays"] += 1
            assert not console.geometry().intersects(stage.geometry())
        if not (live.is_drawn and stage.frame):
            return
        script, pressed = slide.script, slide.pressed
        told = [script.title, *(step.text for step in script.presses[: pressed + 1])]
        told += [script.question] * (pressed >= script.asks_at)
        told += [script.answer, script.formula] * slide.is_whole
        seen = f"{words(stage)} {stage.slide.accessibleDescription()}"
        seen = re.sub(r"cannot be 'Tag\d+", "", seen)  # A refusal repeats what was just typed.
        assert set(TAG.findall(seen)) <= set(TAG.findall(" ".join(told))), (pressed, seen)
        self.done["kept a secret"] += slide.covered and bool(TAG.search(script.answer))
        if slide.covered and slide.scene.shows_runs and script.covers is None and not slide.strayed:
            for card in (each for each in stage.cards.cards if each.isVisible()):
                assert not [name for name in card.drawing.layers if name.startswith("exact ")]

    def undo_takes_back(self, name, dice):
        """Undo leads back to what there was, and as many redos to what there is."""
        live = self.window.live
        if QApplication.activeModalWidget():
            return None
        if live.can_undo:  # Typing on in a field would join the step before.
            live.undo()
            live.redo()
        before, said = work_in(live.workspace), getattr(self.monkey, name)(dice)
        after, steps = work_in(live.workspace), 0
        while work_in(live.workspace) != before:
            steps += 1
            assert live.can_undo and steps <= 4, (name, said)
            live.undo()
        for _ in range(steps):
            live.redo()
        assert work_in(live.workspace) == after, (name, said)
        self.done["undone"] += bool(steps)
        return name, said

    async def frame_is_the_scenes(self):
        window, live, deadline = self.window, self.window.live, time.monotonic() + 120
        await asyncio.sleep(0.1)
        while not live.idle:  # The work may be hours long, so it is given up as a user can.
            assert time.monotonic() < deadline, "the window hangs"
            if live.sampling:
                live.toggle_running()
            if (frame := self.frame) and frame.pending:
                live.skip_laws()
            await asyncio.sleep(0.05)
        shown, scene = self.frame.scene, live.scene
        if live.workspace.covered and isinstance(
            scene, ExperimentScene
        ):  # A cover may hide the truth.
            shown = replace(shown, showing=replace(shown.showing, hidden=scene.showing.hidden))
        assert shown == scene
        entry = window.page.controls.examples.entry
        if live.scene.shows_runs and entry.isVisible() and not entry.isModified():
            assert read_number(entry.text()) == live.scene.experiment.m

    def tallies_are_the_scenes(self):
        scene = self.window.live.scene
        if not isinstance(scene, ExperimentScene) or replace(scene, pins=()).own_learners:
            return "not repeatable"
        if not 0 < scene.runs * scene.experiment.construction.sites <= MOST_CELLS_RECOUNTED:
            return "none, or too many"
        self.done["recounted"] += 1
        for shown, fresh in zip(
            scene.tallies, count_runs(scene.simulation, scene.runs), strict=True
        ):
            assert shown.unit == fresh.unit
            assert shown.steps.tolist() == fresh.steps.tolist()
            assert shown.counts.tolist() == fresh.counts.tolist()
        return scene.runs

    def what_is_saved_reopens(self):
        session = session_edits.ready_to_save(self.window.live.workspace).session
        first, second = self.folder / "saved.json", self.folder / "again.json"
        save_session(session, first)
        reopened = open_session(first)
        save_session(reopened, second)
        assert first.read_bytes() == second.read_bytes()
        assert (reopened.scripts, reopened.title) == (session.scripts, session.title)
        for now, then in zip(
            reopened.scenes + reopened.left, session.scenes + session.left, strict=True
        ):
            for read, written in zip(saved_of(now), saved_of(then), strict=True):
                assert read == written, f"{read}\nwas {written}"
        self.done["saved ink"] += any(script.ink for script in session.scripts)
        if paper := session.paper:
            assert replace(reopened.paper, set_scenes=()) == replace(paper, set_scenes=())
            handed_in = read_submission(Upload(first.name, 0, first.read_bytes()))
            assert (handed_in.fault, handed_in.damage, handed_in.student) == ("", "", paper.student)
            assert handed_in.responses == {name: x for name, x in paper.responses if x.strip()}
            self.done["saved answers"] += bool(paper.responses)


def main():
    caught, done, folder = [], Counter(), Path.cwd()

    def warned(kind, context, message):
        if "This plugin does not support" not in message:
            caught.append(AssertionError(f"Qt: {message}"))

    def explore(loop):
        run_state_machine_as_test(
            seed(SEED)(lambda: AnyUse(loop, folder, caught, done)),
            settings=settings(
                max_examples=WINDOWS,
                stateful_step_count=8 if WINDOWS <= 3 else 24,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
                deadline=None,
                database=None,
            ),
        )

    write_course(folder / "course")
    app = application()
    sys.excepthook = lambda kind, error, trace: caught.append(error)
    sys.unraisablehook = threading.excepthook = lambda what: caught.append(what.exc_value)
    qInstallMessageHandler(warned)
    try:
        with qasync.QEventLoop(app) as loop:
            loop.set_exception_handler(
                lambda _, what: caught.append(what.get("exception") or AssertionError(what))
            )
            # The loop must never stop between moves, so Hypothesis waits on a thread of its own.
            loop.run_until_complete(asyncio.to_thread(explore, loop))
    finally:
        qInstallMessageHandler(None)
        sys.excepthook = sys.__excepthook__
        (folder / "done.json").write_text(json.dumps(done))
    assert done["close"] >= WINDOWS and not caught, caught


if __name__ == "__main__":
    main()

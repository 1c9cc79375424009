"""Whatever is done to the window, in any order and in the middle of any work, it stays sound.

PAC_EXPLORER_SOAK=200 runs that many windows instead of a few, and PAC_EXPLORER_SOAK_SEED picks
other moves. The moves are seeded, but the threads that they race with are not, so a failure
lists the last moves.
"""

import asyncio
import gc
import inspect
import os
import random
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

from explorer.files.lectures import LECTURES
from explorer.files.named import open_named
from explorer.files.sessions import open_session, save_session
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.registry import LISTED_LABS
from explorer.models.numbers import read_number
from explorer.session import edits as session_edits
from explorer.views.canvas.card import Card
from explorer.views.canvas.ink import Rule, Shape, Words
from explorer.views.canvas.items import Curve
from explorer.views.window import MainWindow
from explorer.worker.sampling import count_runs
from tests.views.monkey import NOT_A_NUMBER, Monkey

WINDOWS = int(os.environ.get("PAC_EXPLORER_SOAK", 3))
SEED = int(os.environ.get("PAC_EXPLORER_SOAK_SEED", 8))
MOVES = [
    *("type", "slide", "choose", "press", "point") * 4,
    *("menu", "key", "item", "visit", "tab", "travel", "arrange") * 2,
    *("write", "present", "resize", "paste", "export", "open", "learner"),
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
            name = self.dice(number).choice([*LISTED_LABS, *LECTURES])
            self.window = window = MainWindow(open_named(name)[0], None, True)
            window.live.on_error = window.exporter._on_error = self.caught.append
            window.resize(1280, 720)
            window.show()
            window.activateWindow()
            self.monkey = Monkey(window, self.folder)
            (self.folder / "table.csv").write_text("a,b\n0,1\n1,1\n")
            return name

        self.step("launch", launch)

    @rule(number=SEEDS)
    def fiddle(self, number):
        dice = self.dice(number)
        for _ in range(4):
            name, pause = dice.choice(MOVES), dice.choice([0, 0, 0.02, 0.06])
            self.step(name, self.monkey.move, name, dice, pause=pause)

    @rule(number=SEEDS)
    def fiddle_and_look(self, number):
        self.fiddle(number=number)
        self.step("look", self.frame_is_the_scenes)
        self.step("recount", self.tallies_are_the_scenes)

    @rule(number=SEEDS)
    def slide_mid_run(self, number):
        """Chance alone seldom changes a setting while runs are on their way."""
        dice = self.dice(number)
        self.step("sample", self.monkey.sample, dice)
        self.step("recount", self.tallies_are_the_scenes)
        for name in dice.choices(["slide", "slide", "choose", "travel"], k=3):
            self.step(name, self.monkey.move, name, dice, pause=0.06)
            self.step("recount", self.tallies_are_the_scenes)

    @rule(number=SEEDS)
    def fiddle_and_save(self, number):
        self.fiddle(number=number)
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
            words = [each.text() for each in top.findChildren(QLabel) if each.isVisible()]
            for card in filter(lambda each: each.isVisible(), top.findChildren(Card)):
                words += [each.text for each in card.drawing.over.marks if isinstance(each, Words)]
                for values in coordinates(card.drawing):
                    assert values is None or np.isfinite(values).all(), card.picture.title
            assert not list(filter(NOT_A_NUMBER.search, words))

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
        assert first.read_text("utf-8") == second.read_text("utf-8")
        assert (reopened.scripts, reopened.title) == (session.scripts, session.title)
        assert [each.lab for each in reopened.scenes] == [each.lab for each in session.scenes]


def test_any_use_leaves_the_window_sound(qapp, tmp_path, monkeypatch):
    caught, done = [], Counter()

    def warned(kind, context, message):
        if "This plugin does not support" not in message:
            caught.append(AssertionError(f"Qt: {message}"))

    def explore(loop):
        run_state_machine_as_test(
            seed(SEED)(lambda: AnyUse(loop, tmp_path, caught, done)),
            settings=settings(
                max_examples=WINDOWS,
                stateful_step_count=16,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            ),
        )

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PAC_EXPLORER_EDITOR", f'"{sys.executable}" -c pass')
    monkeypatch.setattr(sys, "excepthook", lambda kind, error, trace: caught.append(error))
    monkeypatch.setattr(sys, "unraisablehook", lambda what: caught.append(what.exc_value))
    monkeypatch.setattr(threading, "excepthook", lambda what: caught.append(what.exc_value))
    usual = qInstallMessageHandler(warned)
    try:
        with qasync.QEventLoop(qapp) as loop:
            loop.set_exception_handler(
                lambda _, what: caught.append(what.get("exception") or AssertionError(what))
            )
            # The loop must never stop between moves, so Hypothesis waits on a thread of its own.
            loop.run_until_complete(asyncio.to_thread(explore, loop))
    finally:
        qInstallMessageHandler(usual)
        gc.enable()
    assert done["close"] >= WINDOWS and done["recounted"] and not caught

"""Use the window as a person would, and read back what is drawn."""

import asyncio
import dataclasses
import functools
import gc
import inspect
import itertools
import threading
import time

import numpy as np
import qasync
from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox, QPushButton

from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.registry import GROUPS, LABS
from explorer.session.document import Session
from explorer.views.canvas.ink import Typeset, Words
from explorer.views.slides.marks import Group, Lettering
from explorer.views.slides.view import SlideView
from explorer.views.startup.qt_start import application
from explorer.views.widgets.field import Field
from explorer.views.window import MainWindow

LEFT = Qt.MouseButton.LeftButton


class Driver:
    def __init__(self, window):
        self.window, self.live, self.page = window, window.live, window.page
        self.controls, self.cards = window.page.controls, window.page.cards.cards

    @property
    def scene(self):
        return self.live.scene

    async def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "the window hangs"
            await asyncio.sleep(0.005)

    async def settle(self):
        await self.until(lambda: self.live.idle)
        await asyncio.sleep(0.005)

    def button(self, text):
        """The page's own comes before a lab of the same name in the sidebar."""
        on_page = any(
            x.text() == text and x.isVisible() for x in self.page.findChildren(QPushButton)
        )
        for title, fold in () if on_page else self.window.sidebar.groups.items():
            names = [LABS[lab].title for lab in GROUPS.get(title, ())]
            if fold.isVisible() and text in (*names, *(each.text() for each in fold.buttons)):
                fold.heading.setChecked(True)
        (found,) = (
            each
            for each in (self.page if on_page else self.window).findChildren(QPushButton)
            if each.text() == text and each.isVisible()
        )
        return found

    async def press(self, text):
        QTest.mouseClick(self.button(text), LEFT)
        await self.settle()

    def answer_now(self, text):
        (box,) = (each for each in self.window.findChildren(QMessageBox) if each.isVisible())
        (button,) = (each for each in box.buttons() if each.text().replace("&", "") == text)
        button.click()

    async def answer(self, text):
        self.answer_now(text)
        await self.settle()

    async def key(self, keys):
        """To whatever has the keyboard."""
        if not QApplication.activeWindow() and self.window.isVisible():
            self.window.activateWindow()  # As a window manager does after a dialog.
        await self.until(QApplication.activeWindow)
        QTest.keySequence(QApplication.focusWidget() or QApplication.activeWindow(), keys)
        await self.settle()

    async def keys(self, *keys):
        for each in keys:
            await self.key(each)

    async def present(self, size=(1920, 1080)):
        await self.key("F5")
        stage = self.window.presenter.stage
        assert stage.isFullScreen() and not self.window.presenter.console.isVisible()
        stage.resize(*size)
        await self.settle()
        return stage

    def type_now(self, field, text):
        field.entry.selectAll()
        QTest.keyClick(field.entry, Qt.Key.Key_Delete)
        QTest.keyClicks(field.entry, text)
        QTest.keyClick(field.entry, Qt.Key.Key_Return)

    async def type(self, **values):
        named = {"m": self.controls.examples, **vars(self.controls), **self.controls.parameters}
        for name, text in values.items():
            self.type_now(named[name], str(text))
        await self.settle()

    async def choose(self, box, data):
        box.setCurrentIndex(box.findData(data))
        box.activated.emit(box.currentIndex())
        await self.settle()

    async def click(self, card, x, y):
        QTest.mouseClick(self.cards[card].viewport(), LEFT, pos=QPoint(round(x), round(y)))
        await self.settle()

    def words(self, card):
        return [line.text for line in self.cards[card].drawing.lines]

    def tagged(self, card, tag):
        drawing = self.cards[card].drawing
        return [m for m in drawing.under.marks + drawing.over.marks if getattr(m, "tag", "") == tag]

    def layer(self, card, name):
        layer = self.cards[card].drawing.layers.get(name)
        assert layer is None or layer.item.isVisible()
        return layer

    def labels(self, card, tag):
        """(x, y, label) of the symbols in one row, from left to right."""
        layers = [(self.layer(card, name), name == "positive") for name in ("positive", "negative")]
        return sorted(
            (spot["x"], spot["y"], label)
            for layer, label in layers
            if layer
            for spot in layer.item.data
            if spot["data"] == tag
        )

    def signs(self, card, tag):
        return [label for _, _, label in self.labels(card, tag)]

    def values(self, card, *names):
        """x and y, in the plot's units, of the bars' tops or the symbols in some layers."""
        points = []
        for layer in filter(None, (self.layer(card, name) for name in names)):
            options = layer.item.opts
            x, y = (options["x"], options["y0"]) if "y0" in options else layer.item.getData()
            points += zip(layer.axes.x_value(x), layer.axes.y_value(y), strict=True)
        return np.array(sorted(points)).reshape(-1, 2).T

    def layout_faults(self):
        return layout_faults(self.cards)


def field_of(screen, name):
    fields = (each for each in screen.findChildren(Field) if each.isVisible())
    (found,) = (each for each in fields if each.entry.accessibleName() == name)
    return found


def letterings(*marks, x=0.0, y=0.0):
    """The pieces of text among some marks, each with its place."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from letterings(*mark.marks, x=x + mark.corner[0], y=y + mark.corner[1])
        elif isinstance(mark, Lettering):
            layout, start = mark.laid_out()[0], mark.start
            width, size = layout.lineAt(0).naturalTextWidth(), mark.font.pixelSize()
            yield mark, QRectF(x + start.x(), y + start.y() - size * 0.8, width, size)


def words(widget):
    """All that its labels and its slide say, outside the panels."""
    said = [each.text() for each in widget.findChildren(QLabel) if each.isVisible()]
    for slide in widget.findChildren(SlideView):
        if slide.isVisible() and slide.laid_out:
            pieces = letterings(*slide.laid_out.words)
            rows = itertools.groupby(pieces, lambda each: each[1].top())
            said += ["".join(mark.text for mark, _ in row) for _, row in rows]
    return " ".join(" ".join(said).split())


def layout_faults(cards):
    """Text that leaves its card, is cut short, or runs into other text or a button."""
    faults = []
    for card in (card for card in cards if card.isVisible()):
        marks = card.drawing.over.marks
        words = list(card.drawing.lines)
        words += [Words("a formula", m.area, None, "") for m in marks if isinstance(m, Typeset)]
        for each in words:
            if not QRectF(card.rect()).adjusted(2, 2, -2, -2).contains(each.area):
                faults.append(f"clipped: {each.text}")
            if each.area.intersects(QRectF(card.toolbar.geometry())):
                faults.append(f"under a button: {each.text}")
            if each.text.endswith("…") or "nan" in each.text.lower().split():
                faults.append(f"unreadable: {each.text}")
        faults += [
            f"overlap: {one.text} / {other.text}"
            for one, other in itertools.combinations(words, 2)
            if one.area.adjusted(-1, -1, 1, 1).intersects(other.area)
        ]
    return faults


def in_window(lab="assouad", running=True, runs=600, session=None):
    """Run an async test with a `Driver` for a new window as its first argument."""

    def decorate(test):
        @functools.wraps(test)
        def run(**arguments):
            async def scenario():
                scene = LABS[arguments.get("lab", lab)].opening_scene()
                if isinstance(scene, ExperimentScene):
                    scene = dataclasses.replace(scene, target_runs=runs)
                opened = session() if session else Session((scene,))
                window, errors = MainWindow(opened, None, running), []
                window.live.on_error, window.live.slow_start = errors.append, False
                window.resize(1280, 720)
                window.show()
                window.activateWindow()
                try:
                    driver = Driver(window)
                    await driver.settle()
                    await test(driver, **arguments)
                finally:
                    await window.shut_down()
                    window.deleteLater()
                    if errors:
                        raise errors[0]

            app = application()
            try:
                with qasync.QEventLoop(app) as loop:
                    loop.run_until_complete(scenario())
            finally:
                del loop
                app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
                gc.collect()
                gc.enable()
            assert not [each for each in threading.enumerate() if each.name.startswith("explorer")]
            assert not [each for each in app.topLevelWidgets() if isinstance(each, MainWindow)]

        run.__signature__ = inspect.Signature(list(inspect.signature(test).parameters.values())[1:])
        del run.__wrapped__
        return run

    return decorate

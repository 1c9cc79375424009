"""A restless user: each move picks, by its dice, from whatever the window offers at that moment."""

import asyncio
import re
import shutil
import time
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
)

from explorer.files.lectures import LECTURES
from explorer.labs.experiment import edits
from explorer.labs.registry import EXPERIMENT_LABS, LISTED_LABS
from explorer.session.workspace import Workspace, opening_of
from explorer.views.canvas.card import Card
from explorer.views.homework.marking import MarkingDialog
from explorer.views.presenting.pen import InHand
from explorer.views.widgets.dialogs import DESTROYS
from tests.views.course import tagged

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "7",
    "20",
    "21",
    "64",
    "65",
    "1000",
    "1e4",
    "1e5",
    "1e6",
    "1e7",
    "1e9",
    "-1",
    "1/2",
    "1/4",
    "1/8",
    "1/128",
    "1e-6",
    "1e-12",
]
NUMBERS += ["0.499999999999", "0.999999999999", "1/999999999989", str(2**64 - 1), "+", "+-+-+-+-"]
TYPOS = ["", " ", "NaN", "Inf", "1/0", "1e999999999", "10001", "1e10", "9" * 200, "<b>数", "2x2"]
WORDS = [
    *("", "Why?", "<b>&amp; 数 \u202e🙂", "word " * 300, "x" * 500, "\n\n\n", r"\frac{1}{2}", "{"),
    *("{{failure}} {{mean}} {{m}}", "{{failure at m*2}} {{mean at d=1}}", "{{failure at m=0}}"),
    *("- **a** $x^2$\n> box\n$$m = {{m}}$$", "m = 64", "m = 0, learner = erm"),
    *("Tag1000000", "Tag1000001 {{m}}", "d = 2, 3; m = 5, 10", "law, bars"),
]
KEYS = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Return",
    "Space",
    "Tab",
    "Shift+Tab",
    "Del",
    "Shift+Left",
    "Shift+Up",
    "Home",
    "End",
    "Esc",
]
STAGE_KEYS = [
    "PgDown",
    "PgDown",
    "PgDown",
    "PgUp",
    "Home",
    "End",
    "E",
    "Shift+E",
    "W",
    "N",
    "R",
    "H",
    *("Ctrl+1", "Ctrl+2", "Ctrl+4", "Ctrl+0", "Ctrl+Z", "+", "-"),
    *("1", "2", "0", "Return", "Backspace", "O", "D", "M", "L", "X", "Shift+X"),
    "B",
    "S",
    "?",
    "P",
    "Shift+P",
]
TABLES = ["a,b,c\n0,1,1\n1,0,1\n0,0,0", "x,y\n0,0\n1,0\n0,1\n1,1", "1", "w,p\n1,0\n0,1", "?;\n;"]
SIZES = [(960, 600), (1280, 720), (1920, 1080), (960, 1400), (2400, 600)]
LEARNERS = ["sample.positives > sample.negatives", "sample.positives < 0", "1 / 0", "[2]", "("]
NOT_A_NUMBER = re.compile(r"\b(nan|inf)\b")
"""As Python writes them. The monkey types its own with capitals."""
SAVED = sorted((Path(__file__).parents[1] / "files").glob("version-?.json"))


class Monkey:
    """Each move returns a few words on what it did."""

    def __init__(self, window, folder):
        self.window, self.folder = window, folder

    @property
    def front(self):
        presenter = self.window.presenter
        screens = [presenter.console, presenter.stage] if presenter else []
        visible = (each for each in screens if each.isVisible())
        return QApplication.activeModalWidget() or next(visible, self.window)

    def move(self, name, dice):
        return getattr(self, "answer" if isinstance(self.front, QDialog) else name)(dice)

    def pick(self, dice, kind, suits=lambda widget: True):
        found = self.front.findChildren(kind)
        usable = [each for each in found if each.isVisible() and each.isEnabled() and suits(each)]
        return dice.choice(usable) if usable else None

    def type(self, dice):
        if entry := self.pick(dice, QLineEdit, lambda each: not each.isReadOnly()):
            text = dice.choice(dice.choice([NUMBERS, NUMBERS, NUMBERS, TYPOS, WORDS]))
            name = entry.accessibleName()
            entry.setFocus()
            entry.selectAll()
            entry.insert(text)
            QTest.keySequence(entry, dice.choice(["Return", "Return", "Return", "Tab", "Esc"]))
            return f"{name} = {text[:30]!r}"
        return None

    def write(self, dice):
        if not self.pick(dice, QPlainTextEdit):
            self.trigger(self.window.scenes.edit)
        if box := self.pick(dice, QPlainTextEdit, lambda each: not each.isReadOnly()):
            box.selectAll()
            box.insertPlainText(text := dice.choice(WORDS))
            return f"{box.accessibleName()} = {text[:30]!r}"
        return None

    def slide(self, dice):
        if slider := self.pick(dice, QSlider):
            slider.setSliderDown(True)
            for _ in range(dice.randint(1, 3)):
                slider.setValue(dice.choice([0, slider.maximum(), dice.randint(0, 40)]))
            slider.setSliderDown(False)
            return f"{slider.accessibleName()} to stop {slider.value()}"
        return None

    def choose(self, dice):
        if box := self.pick(dice, QComboBox, lambda each: each.count()):
            index = dice.randrange(box.count())
            said = f"{box.accessibleName()}: {box.itemText(index)}"
            if box.model().flags(box.model().index(index, 0)) & Qt.ItemFlag.ItemIsEnabled:
                box.setCurrentIndex(index)
                box.activated.emit(index)
                return said
        return None

    def press(self, dice):
        if button := self.pick(dice, QAbstractButton, lambda each: not _has_menu(each)):
            said = button.text() or button.accessibleName()
            button.click()
            return said
        return None

    def menu(self, dice):
        menus = self.window.menuBar().actions()
        action = dice.choice([each for top in menus for each in _leaves(top)])
        is_safe = action is not self.window.files.quit and "system's menu" not in action.text()
        return is_safe and self.trigger(action)

    def trigger(self, action: QAction):
        if self.front is self.window and action.isEnabled():
            action.trigger()
            return action.text()
        return None

    def travel(self, dice):
        commands = self.window.commands
        action = dice.choice([commands.undo, commands.undo, commands.redo])
        return [self.trigger(action) for _ in range(dice.randint(1, 4))]

    def arrange(self, dice):
        actions = [each for each in self.window.scenes.actions() if each.text() and not each.menu()]
        return self.trigger(dice.choice([self.window.scenes.add, *actions]))

    def visit(self, dice):
        if self.front is self.window:
            self.window.sidebar.chosen.emit(lab := dice.choice(list(LISTED_LABS)))
            return lab
        return None

    async def sample(self, dice):
        """The one move that waits, for the first runs."""
        live, lab = self.window.live, dice.choice(list(EXPERIMENT_LABS))
        if self.front is not self.window:
            return None
        live.start(edits.set_target_runs(opening_of(lab), 10**6))
        while live.sampling and not live.scene.runs:
            await asyncio.sleep(0.005)
        return lab

    def tab(self, dice):
        if button := self.pick(dice, QAbstractButton, self.window.page.tabs.isAncestorOf):
            button.click()
            return button.text()
        return None

    def item(self, dice):
        if view := self.pick(dice, QAbstractItemView, lambda each: each.model()):
            port, key = view.viewport(), dice.choice([*KEYS, "0", "1", "F2"])
            spot = _anywhere(dice, port.rect().adjusted(0, 0, 0, -port.height() // 2))
            QTest.mouseClick(port, LEFT, pos=spot)
            QTest.keySequence(view, key)
            return f"{type(view).__name__} at {spot.toTuple()}, {key}"
        return None

    async def point(self, dice):
        if not (card := self.pick(dice, Card, lambda each: each.picture)):
            return None
        drawing, port, title = card.drawing, card.viewport(), card.picture.title
        things = [[each for each in drawing.targets if each.action], drawing.targets]
        things += [[each] for each in (drawing.track, drawing.ground) if each]
        areas = [each.area.toRect() for each in dice.choice(things)] or [port.rect()]
        spot, button = _anywhere(dice, dice.choice(areas)), dice.choice([LEFT, LEFT, LEFT, RIGHT])
        tips = [each.tip for each in drawing.targets if each.area.contains(spot)]
        tips = [tip() if callable(tip) else tip for tip in tips]
        assert not list(filter(NOT_A_NUMBER.search, tips))
        QTest.mousePress(port, button, pos=spot)
        for _ in range(dice.choice([0, 0, 1, 3])):
            QTest.mouseMove(port, _anywhere(dice, port.rect().adjusted(-200, -200, 200, 200)))
            await asyncio.sleep(0.01)
        QTest.mouseRelease(port, button, pos=spot)
        return f"{title} at {spot.toTuple()} {tips[-1:]}"

    def key(self, dice):
        if card := self.pick(dice, Card):
            card.setFocus(Qt.FocusReason.TabFocusReason)
        keys = dice.choices(KEYS, k=3)
        for key in keys:
            QTest.keySequence(self.front.focusWidget() or self.front, key)
        return keys

    async def present(self, dice):
        if self.front is self.window:
            self.window.present(dice.random() < 0.3)
        keys = dice.choices(STAGE_KEYS, k=4) + ["Esc"] * dice.choice([0, 2, 2])
        for key in keys:
            self.front.activateWindow()
            await asyncio.sleep(0.01)
            QTest.keySequence(self.front, key)
            if (presenter := self.window.presenter) and (pen := presenter.stage.pen).in_hand:
                spots = [_anywhere(dice, presenter.stage.slide.rect()) for _ in range(2)]
                QTest.mousePress(pen, LEFT, pos=spots[0])
                QTest.mouseMove(pen, spots[1])
                QTest.mouseRelease(pen, LEFT, pos=spots[1])
        return keys

    async def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, "the window hangs"
            await asyncio.sleep(0.005)

    async def wait(self):
        await self.until(lambda: self.window.live.is_drawn)

    async def leave(self):
        """Back to the window, from any dialog and from the stage."""
        while dialog := QApplication.activeModalWidget():
            dialog.close()
            await asyncio.sleep(0.005)
        self.window.stop_presenting()

    def lecture(self, dice):
        """It starts at a scene with a hidden answer."""
        session = tagged(name := dice.choice(["stepped", *LECTURES]))
        asking = [n for n, x in enumerate(session.scripts) if x.answer_hidden and x.answer]
        self.window.live.begin(Workspace.of(session, None))
        self.window.navigator.go_to(place := dice.choice(asking))
        self.window.present()
        return name, place + 1

    async def clicker(self, dice):
        keys = dice.choice([["PgDown"], ["PgDown"], ["PgDown"] * 3, ["PgUp"], ["PgDown", "PgUp"]])
        self.front.activateWindow()
        await asyncio.sleep(0.01)
        for key in keys:
            QTest.keySequence(self.front, key)
        return keys

    def draw(self, dice):
        """On the stage, or on its copy on the lecturer's screen."""
        if not (presenter := self.window.presenter):
            return None
        stage, console = presenter.stage, presenter.console
        tools = list(InHand) if self.window.live.workspace.slide.ink else list(InHand)[:2]
        if (tool := dice.choice(tools)) is not stage.pen.in_hand:
            stage.pen.take(tool)
        is_copy = console.isVisible() and dice.random() < 0.5
        pane, area = (console.mirror,) * 2 if is_copy else (stage.pen, stage.slide)
        spots = [_anywhere(dice, area.rect()) for _ in range(dice.randint(1, 4))]
        QTest.mousePress(pane, LEFT, pos=spots[0])
        for spot in spots[1:]:
            QTest.mouseMove(pane, spot)
        QTest.mouseRelease(pane, LEFT, pos=spots[-1])
        return tool.value, [each.toTuple() for each in spots]

    def plug(self, dice):
        """The projector comes or goes."""
        if not (presenter := self.window.presenter):
            return None
        screens, app = QGuiApplication.screens(), QGuiApplication.instance()
        left = dice.choice([screens, screens, screens[:1], screens[1:]])
        presenter.screens = lambda: left
        (app.screenAdded if left is screens else app.screenRemoved).emit(screens[-1])
        return [each.name() for each in left]

    async def open_anyway(self, name):
        """False if the file is refused: the monkey may have saved anything under that name."""
        live, path = self.window.live, self.folder / name
        before = live.workspace.document
        self.window.files.open_file(path)
        await self.until(lambda: live.workspace.document is not before or self.front != self.window)
        if isinstance(box := self.front, QMessageBox):
            if buttons := [each for each in box.buttons() if box.buttonRole(each) == DESTROYS]:
                buttons[0].click()
            await self.until(
                lambda: live.workspace.document is not before or self.front != self.window
            )
        return self.front is self.window

    async def open_copy(self, dice):
        return (name := dice.choice(["ada.json", "practice.json"])), await self.open_anyway(name)

    async def open_sheet(self, dice):
        """And one of the lecturer's dialogs for it."""
        homework = self.window.homework
        await self.open_anyway("sheet.toml")
        said = self.trigger(dice.choice([homework.make, homework.mark, self.window.scenes.edit]))
        if isinstance(self.front, MarkingDialog):
            self.front.add(self.folder)
            await asyncio.sleep(0.3)
        return said

    def respond(self, dice):
        """Sign if need be, go to a task and answer it."""
        panel, paper = self.window.homework.panel, self.window.live.workspace.paper
        if not paper or self.front is not self.window:
            return None
        if not paper.student.key:
            panel.student_id.setText(dice.choice(["ada", "Ünï 数", "=1+1"]))
            panel.student_id.returnPressed.emit()
        dice.choice(panel.chips).click()
        if not panel.cards:
            return None
        card, text = dice.choice(panel.cards), dice.choice(dice.choice([NUMBERS, TYPOS, WORDS]))
        if card.field:
            card.field.selectAll()
            getattr(card.field, "insertPlainText", getattr(card.field, "insert", None))(text)
        if button := self.pick(dice, QAbstractButton, card.isAncestorOf):
            button.click()
        return card.item.task.id, text[:30]

    def resize(self, dice):
        self.window.resize(*(size := dice.choice(SIZES)))
        return size

    def paste(self, dice):
        if self.front is self.window:
            QGuiApplication.clipboard().setText(text := dice.choice(TABLES))
            (offered := QMimeData()).setText(text)
            self.window.files.take(offered)
            return repr(text)
        return None

    def export(self, dice):
        if self.front is self.window:
            kind, panel = dice.choice(["png", "svg", "pdf", "tex", "html", "csv", "gif"]), None
            if dice.random() < 0.3:
                panel = dice.randrange(4)
            self.window.exporter.export_to(self.folder / f"out.{kind}", panel)
            return kind, panel
        return None

    def open(self, dice):
        if self.front is self.window:
            path = Path(shutil.copy(dice.choice(SAVED), self.folder))
            path = dice.choice([path, *sorted(self.folder.glob("*.json"))])
            self.window.files.open_file(path)
            return path.name
        return None

    def learner(self, dice):
        """Once it is loaded, the file is watched."""
        path, body = self.folder / "mine.py", dice.choice([LEARNERS[0], *LEARNERS])
        head = "from explorer import learner\n@learner\ndef mine(sample, setting, rng):\n"
        is_new = not path.exists()
        path.write_text(f"{head}    return {body}\n", "utf-8")
        if self.front is self.window and (is_new or dice.random() < 0.5):
            self.window.learners.load(path)
        return body

    def answer(self, dice):
        """A dialog that is in the way. Files are chosen only in the monkey's own folder."""
        dialog = self.front
        if isinstance(dialog, QFileDialog):
            saving = dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave
            found = sorted(each.name for each in self.folder.glob("*.*"))
            name = f"chosen{dice.randrange(10**6)}" if saving else dice.choice(found)
            dialog.reject()
            dialog.fileSelected.emit(str(self.folder / name))
            return name
        if isinstance(dialog, QDialog):
            moves = [self.choose, self.type, self.write, self.item]
            said = [move(dice) for move in dice.sample(moves, 2)]
            said.append(self.press(dice))
            if self.front is dialog and dice.random() < 0.5:
                dice.choice([dialog.accept, dialog.reject])()
            return dialog.windowTitle(), said
        return None


def _has_menu(button):
    return hasattr(button, "menu") and button.menu()


def _leaves(action):
    if action.menu():
        return [leaf for each in action.menu().actions() for leaf in _leaves(each)]
    return [] if action.isSeparator() else [action]


def _anywhere(dice, area):
    left, top = area.left(), area.top()
    x, y = dice.randint(left, max(left, area.right())), dice.randint(top, max(top, area.bottom()))
    return QPoint(x or 1, y)  # QTest takes (0, 0) for the centre.

"""Small widgets with this app's habits: plain text, names for screen readers, no stray scrolls."""

import html
import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent, QPolygonF, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QSlider, QStyledItemDelegate, QWidget

_NATIVE = QKeySequence.SequenceFormat.NativeText
_KEYS = re.compile(r"(?:(?:Ctrl|Alt|Shift)\+)+\w+")


def plain_label(text: str = "", role: str = "", parent: QWidget | None = None) -> QLabel:
    label = QLabel(text, parent)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setObjectName(role)
    return label


def plain_tip(text: str) -> str:
    """Qt would take a user's name such as <b> in a tooltip for markup."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if "<" in text else text


def describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(tip)
    widget.setToolTip(plain_tip(tip))


def push_button(
    text: str, tip: str, role: str = "", pressed: Callable[[], object] | None = None
) -> QPushButton:
    button = QPushButton(text)
    button.setObjectName(role)
    # A click leaves the keyboard where it was, and draws no focus ring on the projector.
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setAutoDefault(True)  # Enter presses it too.
    describe(button, text, tip)
    if pressed:
        button.clicked.connect(lambda: pressed())
    return button


class _ActionButton(QPushButton):
    def __init__(self, action: QAction, role: str) -> None:
        super().__init__()
        self.setObjectName(role)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self._action = action
        self._follow()
        # A method, since a closure would go on being called after the button has gone.
        action.changed.connect(self._follow)
        self.clicked.connect(lambda: action.trigger())

    def _follow(self) -> None:
        action, keys = self._action, self._action.shortcut().toString(_NATIVE)
        self.setText(action.iconText())
        self.setEnabled(action.isEnabled())
        self.setCheckable(action.isCheckable())
        self.setChecked(action.isChecked())
        describe(self, action.iconText(), action.toolTip() + (f" ({keys})" if keys else ""))


def action_button(action: QAction, role: str = "") -> QPushButton:
    """A button that follows a menu command's text and state."""
    return _ActionButton(action, role)


class Slider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setPageStep(3)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Choice(QComboBox):
    def __init__(self, name: str, tip: str, options: Iterable[tuple[object, str]] = ()) -> None:
        """Each option is a value and its title."""
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.currentIndexChanged.connect(self.updateGeometry)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMaxVisibleItems(20)
        describe(self, name, tip)
        for value, title in options:
            self.addItem(title, value)

    def show_value(self, value: object) -> None:
        self.setCurrentIndex(self.findData(value))

    def sizeHint(self) -> QSize:
        """The box is as wide as what is chosen, not as the longest choice."""
        width = self.width_for(self.currentText() or self.placeholderText())
        return QSize(width, super().sizeHint().height())

    def width_for(self, text: str) -> int:
        return self.fontMetrics().horizontalAdvance(text) + 4 * super().sizeHint().height() // 3

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + self.height())
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A style sheet can only take its arrow from an image file, which no theme could tint."""
        super().paintEvent(event)
        size = self.height() / 7
        x, y = self.width() - 3 * size, self.height() / 2 - size / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().text())
            corners = [QPointF(x - size, y), QPointF(x + size, y), QPointF(x, y + 1.2 * size)]
            painter.drawPolygon(QPolygonF(corners))


class Paragraph(QLabel):
    """Users' text, wrapped. However long it is, it never widens its window."""

    def __init__(self, role: str) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(role)
        self.setWordWrap(True)
        self.setMinimumWidth(1)


def with_native_keys(text: str) -> str:
    """Ctrl+Z in it reads ⌘Z on macOS."""
    return _KEYS.sub(lambda found: QKeySequence(found[0]).toString(_NATIVE), text)

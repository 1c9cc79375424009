"""Rows and columns of widgets, each built in one call."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

Part = QWidget | QLayout | None
"""None is empty space that stretches."""


def row(
    *parts: Part, on: QWidget | None = None, grow: Part = None, flush: bool = False
) -> QBoxLayout:
    """`grow` is the part that takes the spare space. A `flush` layout has no margins."""
    return _filled(QBoxLayout(QBoxLayout.Direction.LeftToRight, on), parts, grow, flush)


def column(
    *parts: Part, on: QWidget | None = None, grow: Part = None, flush: bool = False
) -> QBoxLayout:
    return _filled(QBoxLayout(QBoxLayout.Direction.TopToBottom, on), parts, grow, flush)


def _filled(box: QBoxLayout, parts: tuple[Part, ...], grow: Part, flush: bool) -> QBoxLayout:
    if flush:
        box.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        stretch = 1 if part is grow else 0
        if part is None:
            box.addStretch()
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def tab_after(before: QWidget, *added: QWidget) -> None:
    """Left alone, Qt puts widgets that come late at the end of Tab's round."""
    for widget in added:
        for each in (widget, *widget.findChildren(QWidget)):
            is_a_stop = each.focusPolicy() & Qt.FocusPolicy.TabFocus and not each.focusProxy()
            if is_a_stop and each.window() is before.window():  # Not in a list that pops up.
                QWidget.setTabOrder(before, each)
                before = each

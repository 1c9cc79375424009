"""Rules, boxes and words, painted in one go. An item for each would be too slow to animate."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QByteArray, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

EVERYWHERE = QRectF(-100, -100, 20_000, 20_000)


@dataclass(frozen=True)
class Rule:
    line: QLineF
    colour: str
    width: float
    dashed: bool
    tag: str


@dataclass(frozen=True)
class Box:
    area: QRectF
    fill: str | None
    outline: str | None
    width: float
    radius: float
    tag: str


@dataclass(frozen=True)
class Shape:
    path: QPainterPath
    fill: str
    outline: str
    width: float
    tag: str

    @property
    def clear_fill(self) -> QColor:
        """Slightly clear, so that the grid shows through."""
        fill = QColor(self.fill)
        fill.setAlpha(215)
        return fill


@dataclass(frozen=True)
class Words:
    text: str
    area: QRectF
    """What the letters cover, from the top of a capital to the baseline."""
    font: QFont
    colour: str

    @property
    def start(self) -> QPointF:
        return QPointF(self.area.left(), round(self.area.bottom()))


@dataclass(frozen=True)
class Typeset:
    svg: str
    area: QRectF
    colour: str


@lru_cache(maxsize=512)
def renderer_of(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.replace("currentColor", colour).encode()))


class Ink(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self.marks: list[Rule | Box | Shape | Words | Typeset] = []

    def boundingRect(self) -> QRectF:
        return EVERYWHERE

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for mark in self.marks:
            if isinstance(mark, Words):
                painter.setFont(mark.font)
                painter.setPen(QColor(mark.colour))
                painter.drawText(mark.start, mark.text)
            elif isinstance(mark, Typeset):
                renderer_of(mark.svg, mark.colour).render(painter, mark.area)
            elif isinstance(mark, Rule):
                painter.setPen(pen_of(mark.colour, mark.width, mark.dashed))
                painter.drawLine(mark.line)
            elif isinstance(mark, Shape):
                painter.setPen(pen_of(mark.outline, mark.width))
                painter.setBrush(mark.clear_fill)
                painter.drawPath(mark.path)
            else:
                painter.setPen(pen_of(mark.outline, mark.width))
                painter.setBrush(QBrush(QColor(mark.fill)) if mark.fill else QBrush())
                painter.drawRoundedRect(mark.area, mark.radius, mark.radius)


@lru_cache(maxsize=256)
def pen_of(colour: str | None, width: float, dashed: bool = False) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(QBrush(QColor(colour)), width, style, Qt.PenCapStyle.FlatCap)

"""Symbols, each inside a unit square around the origin."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPolygonF


def _rounded(*boxes: tuple[float, float, float]) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for width, height, radius in boxes:
        path.addRoundedRect(QRectF(-width / 2, -height / 2, width, height), radius, radius)
    return path


def _polygon(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
    path.closeSubpath()
    return path


DISC = _rounded((1, 1, 0.5))
SQUARE = _rounded((0.9, 0.9, 0.16))
PLUS = _rounded((0.54, 0.14, 0), (0.14, 0.54, 0))
MINUS = _rounded((0.5, 0.14, 0))
DIAMOND = _polygon((0, -0.5), (0.5, 0), (0, 0.5), (-0.5, 0))
UP = _polygon((0, -0.45), (0.5, 0.45), (-0.5, 0.45))

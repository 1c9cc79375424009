"""pyqtgraph's items, spared the work that a canvas in pixels does not need."""

from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPen

from explorer.models.arrays import Bools, Floats
from explorer.views.canvas.ink import EVERYWHERE


class _Unbounded:
    """The whole card is repainted anyway, and measuring the items took a quarter of a frame."""

    def boundingRect(self) -> QRectF:
        return EVERYWHERE


class Bars(_Unbounded, pg.BarGraphItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(x=[0], width=0, y0=[0], y1=[0], pen=pen(None))


class Symbols(_Unbounded, pg.ScatterPlotItem):  # type: ignore[misc]
    _shown: object = None

    def show_these(self, x: Floats, y: Floats, size: ArrayLike, **look: object) -> None:
        """Setting them is slow, and most stay as they are from frame to frame."""
        wanted = (x.tobytes(), y.tobytes(), np.asarray(size).tobytes(), look)
        if wanted != self._shown:
            self._shown = wanted
            self.setData(x=x, y=y, size=size, antialias=True, **look)

    def viewRect(self) -> QRectF:
        return EVERYWHERE

    def _maskAt(self, area: QRectF) -> Bools:
        """Which symbols to paint. pyqtgraph would measure each against the view."""
        return np.asarray(np.isfinite(self.data["x"] + self.data["y"]))


class Curve(_Unbounded, pg.PlotCurveItem):  # type: ignore[misc]
    pass


class Image(pg.ImageItem):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")


# pyqtgraph keeps its rendered symbols only for the very same pen and brush objects.
@lru_cache(maxsize=256)
def pen(colour: str | None, width: float = 1, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    return QPen(pg.mkPen(colour, width=width, style=style) if colour else Qt.PenStyle.NoPen)


@lru_cache(maxsize=256)
def brush(colour: str, striped: bool = False) -> QBrush:
    style = Qt.BrushStyle.BDiagPattern if striped else Qt.BrushStyle.SolidPattern
    return QBrush(QColor(colour), style)

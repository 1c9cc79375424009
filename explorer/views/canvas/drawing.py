"""What a panel draws with. It redraws from scratch; the pyqtgraph items behind it are reused."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPolygonF
from PySide6.QtWidgets import QGraphicsScene

from explorer.labs.controls import Edit as Edit
from explorer.labs.pictures.picture import Alphabet
from explorer.labs.typeset import TYPESET_AT
from explorer.models.arrays import Floats
from explorer.views.canvas import items, shapes
from explorer.views.canvas.axes import Axes
from explorer.views.canvas.ink import Box, Ink, Rule, Shape, Typeset, Words, renderer_of
from explorer.views.look.theme import LIGHT, Theme

_SMALLEST_TYPE = 11
_LETTERS = {
    Alphabet.SIGNS: (shapes.PLUS, shapes.MINUS),
    Alphabet.DIGITS: (shapes.ONE, shapes.ZERO),
    Alphabet.SIDES: (shapes.LEFT, shapes.RIGHT),
}


@dataclass(frozen=True)
class Bar:
    """A range of excess errors, in steps, in one row of the histogram."""

    row: int
    low: int
    high: int


@dataclass(frozen=True)
class Grip:
    """What else can be done to a target: delete it, drag it to a pixel, or nudge it by keys."""

    removed: Edit
    dragged: Callable[[float, float], Edit] | None
    nudged: Callable[[int, int], Edit] | None


@dataclass(frozen=True)
class Ground:
    """Where a click on no target still does something."""

    area: QRectF
    at: Callable[[float, float], Edit]


@dataclass(frozen=True)
class Target:
    """Something to point at. With no action it only explains itself."""

    area: QRectF
    tip: str | Callable[[], str]
    """A function, where writing every tip for every frame would be wasted."""
    action: Edit | Bar | None
    grip: Grip | None = None


@dataclass(frozen=True)
class Track:
    """Something to drag along, or to nudge with the arrow keys."""

    area: QRectF
    tip: str
    at: Callable[[float], Edit]
    nudged: Callable[[int], Edit]


@dataclass(frozen=True)
class Layer:
    item: Any
    axes: Axes | None


class Drawing:
    def __init__(self, scene: QGraphicsScene) -> None:
        self.theme: Theme = LIGHT
        self.layers: dict[str, Layer] = {}
        """What is on show, by name."""
        self.targets: list[Target] = []
        self.lines: list[Words] = []
        """Each line of text as a whole. In the ink, its subscripts are marks of their own."""
        self.tools = QRectF()
        """What the card's buttons cover."""
        self.is_live = True
        """False in an export, where nothing can be dragged."""
        self.track: Track | None = None
        self.ground: Ground | None = None
        self.plot = QRectF()
        """The area within the axes, which ink holds on to."""
        self.under, self.over = Ink(), Ink()
        self._scene = scene
        self._pixel_ratio, self._alphabet = 1.0, Alphabet.SIGNS
        self._items: dict[tuple[type, str], Any] = {}
        self.lettered: list[tuple[float, float, bool, float, str]] = []
        """The labels so far, each as x, y, its value, its size and its tag."""
        for depth, ink in ((-1, self.under), (10_000, self.over)):
            ink.setZValue(depth)
            scene.addItem(ink)

    def begin(self, theme: Theme, pixel_ratio: float, alphabet: Alphabet) -> None:
        self.theme, self._pixel_ratio, self._alphabet = theme, pixel_ratio, alphabet
        self.layers, self.targets, self.track, self.lettered = {}, [], None, []
        self.under.marks, self.over.marks, self.lines, self.ground = [], [], [], None
        self.plot = QRectF()

    def end(self) -> None:
        self._draw_labels()
        for (_, name), item in self._items.items():
            item.setVisible(name in self.layers and self.layers[name].item is item)

    def px(self, size: float) -> int:
        return self.theme.px(size)

    def rule(
        self,
        start: tuple[float, float],
        end: tuple[float, float],
        colour: str,
        width: float = 1,
        dashed: bool = False,
        on_top: bool = False,
        tag: str = "",
    ) -> None:
        mark = Rule(QLineF(*start, *end), colour, self._line_px(width, colour), dashed, tag)
        (self.over if on_top else self.under).marks.append(mark)

    def box(
        self,
        area: QRectF,
        fill: str | None = None,
        outline: str | None = None,
        width: float = 1.5,
        radius: float = 0,
        on_top: bool = False,
        tag: str = "",
    ) -> None:
        mark = Box(
            area, fill, outline, self._line_px(width, outline), radius * self.theme.scale, tag
        )
        (self.over if on_top else self.under).marks.append(mark)

    def polygons(
        self,
        tag: str,
        polygons: Sequence[tuple[Axes, Floats]],
        fill: str,
        outline: str,
        within: QRectF | None = None,
        width: float = 2,
    ) -> None:
        path = QPainterPath()
        for axes, corners in polygons:
            pixels = zip(
                axes.x(corners[:, 0]).tolist(), axes.y(corners[:, 1]).tolist(), strict=True
            )
            path.addPolygon(QPolygonF([QPointF(x, y) for x, y in pixels]))
            path.closeSubpath()
        if within is not None and not within.contains(path.boundingRect()):
            window = QPainterPath()
            window.addRect(within)
            path = path.intersected(window)
        self.under.marks.append(Shape(path, fill, outline, self._line_px(width, outline), tag))

    def width_of(self, text: str, size: float = 13, bold: bool = False) -> float:
        return self.theme.width_of(text, size, bold)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        align: float = 0.0,
        size: float = 13,
        colour: str | None = None,
        bold: bool = False,
        space: float | None = None,
    ) -> QRectF:
        """One line, centred on `y`. `align` is 0 for left, 0.5 for centred and 1 for right.

        Text that is wider than `space` is set smaller, and cut short as a last resort.
        """
        if space is not None:
            while size > _SMALLEST_TYPE and self.width_of(text, size, bold) > space:
                size -= 0.5
            if (width := self.width_of(text, size, bold)) > space:
                metrics = self.theme.metrics(size, bold)
                for_scripts = width - metrics.horizontalAdvance(text)
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, space - for_scripts)
        width, height = self.width_of(text, size, bold), self.theme.metrics(size, bold).capHeight()
        area = QRectF(x - align * width, y - height / 2, width, height)
        if text:
            colour, left = colour or self.theme.soft_ink, area.left()
            self.lines.append(Words(text, area, self.theme.font(size, bold), colour))
            for run, font, advance, drop in self.theme.runs(text, size, bold):
                place = QRectF(left, area.top() + drop, advance, height)
                self.over.marks.append(Words(run, place, font, colour))
                left += advance
        return area

    def fits(self, text: str, space: float, bold: bool = False) -> bool:
        """Whether `text` can be set in `space` without being cut short."""
        return self.width_of(text, _SMALLEST_TYPE, bold) <= space

    def fitting(self, space: float, *texts: str, bold: bool = False) -> str:
        """The first of several wordings that fits, or else the last."""
        return next((text for text in texts if self.fits(text, space, bold)), texts[-1])

    def formula(
        self,
        x: float,
        y: float,
        svg: str,
        align: float = 0.0,
        size: float = 16,
        colour: str | None = None,
        space: float | None = None,
    ) -> QRectF:
        """What `typeset` made, placed as `text` is. It shrinks to fit `space`."""
        colour = colour or self.theme.ink
        natural = renderer_of(svg, colour).viewBoxF().size()
        zoom = min(
            self.theme.type_px(size) / TYPESET_AT, (space or math.inf) / max(1, natural.width())
        )
        width, height = natural.width() * zoom, natural.height() * zoom
        area = QRectF(x - align * width, y - height / 2, width, height)
        self.over.marks.append(Typeset(svg, area, colour))
        return area

    def formula_width(self, svg: str, size: float) -> float:
        natural = renderer_of(svg, self.theme.ink).viewBoxF().width()
        return natural * self.theme.type_px(size) / TYPESET_AT

    def wrapped(self, text: str, space: float, size: float = 13, bold: bool = False) -> list[str]:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.width_of(f"{lines[-1]} {word}", size, bold) <= space:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def bars(
        self,
        name: str,
        axes: Axes,
        x: ArrayLike,
        width: ArrayLike,
        top: ArrayLike,
        colour: str,
        base: ArrayLike = 0.0,
        striped: bool = False,
    ) -> None:
        """`width` is in pixels; the rest is in the units of `axes`."""
        if not np.size(x):
            return
        middles, tops, bases = np.broadcast_arrays(_floats(x), _floats(top), _floats(base))
        self._item(items.Bars, name, axes).setOpts(
            x=axes.x(middles),
            width=np.maximum(width, self.theme.line_px(0)),
            y0=axes.y(tops),
            y1=axes.y(bases),
            brush=items.brush(colour, striped),
        )

    def symbols(
        self,
        name: str,
        axes: Axes | None,
        x: ArrayLike,
        y: ArrayLike,
        shape: QPainterPath,
        size: ArrayLike,
        fill: str,
        outline: str | None = None,
        tags: Sequence[str] | None = None,
    ) -> None:
        """`size` is in pixels, and so are `x` and `y` if there are no axes."""
        xs, ys = np.broadcast_arrays(_floats(x), _floats(y))
        if not xs.size:
            return
        self._item(items.Symbols, name, axes).show_these(
            x=axes.x(xs) if axes else xs,
            y=axes.y(ys) if axes else ys,
            symbol=shape,
            size=size,
            brush=items.brush(fill),
            pen=items.pen(outline, 1.8 * self.theme.scale),
            data=None if tags is None else list(tags),
        )

    def labels(self, tag: str, x: ArrayLike, y: ArrayLike, labels: ArrayLike, size: float) -> None:
        """Positive labels as discs and negative ones as squares, each lettered. In pixels."""
        for at_x, at_y, label in np.broadcast(x, y, labels):
            self.lettered.append((round(at_x), round(at_y), bool(label), round(size), tag))

    def curve(
        self,
        name: str,
        axes: Axes,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        width: float = 2,
        dashed: bool = False,
    ) -> None:
        item = self._item(items.Curve, name, axes)
        pen = items.pen(colour, self.theme.line_px(width) * self._pixel_ratio, dashed)
        item.setSegmentedLineMode("off" if dashed else "on")  # On is twelve times faster.
        item.setData(
            axes.x(_floats(x)), axes.y(_floats(y)), pen=pen, antialias=True, connect="finite"
        )

    def image(
        self, name: str, area: QRectF, cells: NDArray[np.uint8], colours: Sequence[str]
    ) -> None:
        """A grid in which each cell holds an index into `colours`."""
        table = np.array([QColor(colour).getRgb() for colour in colours], dtype=np.uint8)
        item = self._item(items.Image, name, None)
        item.setImage(table[cells], autoLevels=False)
        item.setRect(area)

    def target(
        self,
        area: QRectF,
        tip: str | Callable[[], str],
        action: Edit | Bar | None = None,
        grip: Grip | None = None,
    ) -> None:
        self.targets.append(Target(area, tip, action, grip))

    def _line_px(self, width: float, colour: str | None) -> float:
        """Grids, borders and gaps carry no data, so they may be as thin as they like."""
        theme = self.theme
        if colour == theme.grid and theme.thinnest_line:
            width = min(width, theme.thinnest_line / 2)  # A dark grid must not rival the data.
        plain = (theme.grid, theme.border, theme.card, theme.alarm_tint, theme.positive_tint)
        return width * theme.scale if colour in plain else theme.line_px(width)

    def _item(self, kind: type, name: str, axes: Axes | None) -> Any:
        if axes:
            self.plot = self.plot.united(axes.area)
        if (kind, name) not in self._items:
            self._items[kind, name] = kind()
            self._scene.addItem(self._items[kind, name])
        item = self._items[kind, name]
        item.setZValue(len(self.layers))
        self.layers[name] = Layer(item, axes)
        return item

    def _draw_labels(self) -> None:
        """All labels share four layers, however many rows they stand in."""
        theme = self.theme
        yes, no = _LETTERS[self._alphabet]
        for label, name, body, sign, sign_colour in (
            (True, "positive", shapes.DISC, yes, theme.on_colour),
            (False, "negative", shapes.SQUARE, no, theme.on_negative),
        ):
            if chosen := [each for each in self.lettered if each[2] is label]:
                x, y, _, size, tags = map(list, zip(*chosen, strict=True))
                self.symbols(name, None, x, y, body, size, theme.of_label(label), tags=tags)
                self.symbols(f"{name} sign", None, x, y, sign, size, sign_colour)


def _floats(values: ArrayLike) -> Floats:
    return np.atleast_1d(np.asarray(values, dtype=np.float64))

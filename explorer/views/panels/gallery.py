"""A thumbnail of every labeling. All share a few layers, since there can be 256."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from explorer.labs import shatter_edits
from explorer.labs.pictures.gallery import Gallery
from explorer.views.canvas import shapes
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels.plane import axes_of, pixels_of

_LINE_ASPECT = 3.5


def draw_gallery(drawing: Drawing, picture: Gallery, area: QRectF) -> None:
    theme, px, thumbnails = drawing.theme, drawing.px, picture.thumbnails
    count, aspect = len(thumbnails), _LINE_ASPECT if thumbnails[0].sketch.on_a_line else 1
    height, columns = max(
        (min(px(110), area.height() / math.ceil(count / n), area.width() / n / aspect), n)
        for n in range(1, count + 1)
    )
    width, rows, gap = height * aspect, math.ceil(count / columns), min(px(5), height / 12)
    left, top = area.center().x() - columns * width / 2, area.center().y() - rows * height / 2

    regions, xs, ys = [], [], []
    for index, thumbnail in enumerate(thumbnails):
        row, column = divmod(index, columns)
        tile = QRectF(left + column * width, top + row * height, width - gap, height - gap)
        axes = axes_of(thumbnail.sketch, tile, tile.height() * 0.8)
        regions += [(axes, region) for region in thumbnail.sketch.regions]
        x, y = pixels_of(thumbnail.sketch, axes)
        xs.append(x)
        ys.append(y)
        if thumbnail.possible:
            drawing.box(tile, theme.tile, tag="possible")
            # Covers the outline where the tile cuts a shape off, which is no edge of the shape.
            drawing.box(axes.area, None, theme.tile, 1.6, on_top=True)
        else:
            drawing.box(tile, theme.alarm_tint, theme.alarm, 2, tag="impossible")
            for start, end in (
                (tile.topLeft(), tile.bottomRight()),
                (tile.bottomLeft(), tile.topRight()),
            ):
                drawing.rule(
                    (start.x(), start.y()), (end.x(), end.y()), theme.alarm, min(2, height / px(25))
                )
        if thumbnail.labels == picture.current:
            drawing.box(tile, None, theme.accent, 3, radius=2, on_top=True, tag="current")
        show = partial(shatter_edits.set_labels, labels=thumbnail.labels)
        drawing.target(tile, thumbnail.describe, show)

    drawing.polygons("witnesses", regions, theme.positive_tint, theme.positive, width=0.8)
    x, y = np.concatenate(xs), np.concatenate(ys)
    labels = np.array([each.labels for each in thumbnails], dtype=np.bool_).ravel()
    size = max(3, round(min(px(16), height * (0.15 if aspect == 1 else 0.3))))
    if size >= px(10):
        drawing.labels("thumbnails", x, y, labels, size)
    else:
        drawing.symbols("small +", None, x[labels], y[labels], shapes.DISC, size, theme.positive)
        drawing.symbols(
            "small −", None, x[~labels], y[~labels], shapes.SQUARE, size, theme.negative
        )

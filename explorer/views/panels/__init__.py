"""One kind of picture a file. This registry says which function draws which."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF

from explorer.labs.pictures.histogram import Histogram
from explorer.labs.pictures.picture import Picture
from explorer.labs.pictures.points import ShatteredPoints
from explorer.labs.pictures.posterior import Posteriors
from explorer.labs.pictures.probabilities import Probabilities
from explorer.labs.pictures.spread import Spread
from explorer.labs.pictures.two_coins import CoinTest
from explorer.views.canvas.drawing import Drawing
from explorer.views.panels.histogram import draw_histogram
from explorer.views.panels.points import draw_points
from explorer.views.panels.posterior import draw_posteriors
from explorer.views.panels.probabilities import draw_probabilities
from explorer.views.panels.spread import draw_spread
from explorer.views.panels.two_coins import draw_coin_test

_PANELS: dict[type[Picture], Callable[[Drawing, Any, QRectF], None]] = {
    ShatteredPoints: draw_points,
    Probabilities: draw_probabilities,
    Posteriors: draw_posteriors,
    CoinTest: draw_coin_test,
    Spread: draw_spread,
    Histogram: draw_histogram,
}


def draw_picture(drawing: Drawing, picture: Picture, area: QRectF) -> None:
    _PANELS[type(picture)](drawing, picture, area)

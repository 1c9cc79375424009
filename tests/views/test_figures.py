"""A panel in a column of print: no type under 8 points, and no words on top of each other."""

from itertools import chain

import pytest
from shiboken6 import delete

from explorer.files.exports.sizes import COLUMN, SIZES
from explorer.views.canvas.card import Card
from explorer.views.canvas.ink import Words
from explorer.views.look.theme import LIGHT
from tests.views import showcase
from tests.views.driver import layout_faults

PIXELS_A_POINT = SIZES[COLUMN].pixels[0] / SIZES[COLUMN].points[0]
THEME = LIGHT.in_print(PIXELS_A_POINT)
frames = showcase.frames


@pytest.fixture(params=[1, 2])
def card(qapp, request):
    """In what a margin and so many lines of provenance leave."""
    widget = Card()
    widget.shows_hints = False
    widget.around = THEME.px(8), THEME.px(14 + 16 * request.param)
    widget.set_theme(THEME)
    widget.show()
    yield widget
    delete(widget)


@pytest.mark.parametrize(("lab", "tab"), showcase.PLACES)
def test_every_picture_has_room_with_no_words_under_eight_points(card, lab, tab):
    for picture in chain.from_iterable(each.pictures for each in frames(lab, tab)):
        width, height = SIZES[COLUMN].holding(picture).pixels
        card.setFixedSize(width - card.around[0], height - card.around[1])
        card.show_picture(picture)
        sizes = [m.font.pixelSize() for m in card.drawing.over.marks if isinstance(m, Words)]
        assert min(sizes) / PIXELS_A_POINT >= 8, picture.title
        assert not layout_faults([card]), picture.title

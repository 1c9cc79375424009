"""How much room each kind of picture needs: the size of its card at a scale of 1."""

from dataclasses import dataclass

from explorer.labs.adversary.board import Board, Scoreboard
from explorer.labs.adversary.table import ContestTable
from explorer.labs.pictures.gallery import Gallery
from explorer.labs.pictures.histogram import Histogram
from explorer.labs.pictures.inspection import Matrix
from explorer.labs.pictures.picture import Covered, Picture
from explorer.labs.pictures.plane import Plane
from explorer.labs.proof.pictures import LadderPicture
from explorer.labs.rates.plots import RatePlot
from explorer.labs.sample_size.chart import Chart

Size = tuple[float, float]


@dataclass(frozen=True)
class Room:
    least: Size
    """In a smaller card the drawing is scaled down."""
    natural: Size
    """Only in a larger card may the drawing be scaled up."""


ORDINARY = Room((464, 194), (490, 238))
_ROOMS: dict[type[Picture], Room] = {
    ContestTable: Room((900, 346), (980, 440)),
    LadderPicture: Room((464, 346), (560, 440)),
    RatePlot: Room(ORDINARY.least, (490, 320)),
    Chart: Room((464, 300), (490, 340)),
    Scoreboard: Room((464, 260), (490, 300)),
    Board: Room((464, 300), (490, 330)),
    Plane: Room(ORDINARY.least, (490, 350)),
    Gallery: Room(ORDINARY.least, (490, 330)),
}


def room_for(picture: Picture) -> Room:
    if isinstance(picture, Histogram) and len(picture.rows) > 2:
        return Room(ORDINARY.least, (490, 130 + 50 * len(picture.rows)))
    if isinstance(picture, ContestTable) and (own := sum(line.own for line in picture.lines)):
        least, natural = _ROOMS[ContestTable].least, _ROOMS[ContestTable].natural
        return Room((least[0], least[1] + 26 * (own - 1)), (natural[0], natural[1] + 32 * own))
    if isinstance(picture, Matrix):
        return Room(ORDINARY.least, (490, min(400, max(238, 80 + 15 * len(picture.rows)))))
    return _ROOMS.get(picture.kind if isinstance(picture, Covered) else type(picture), ORDINARY)

"""The panels of the Rates lab."""

from explorer.labs.rates.plots import RatePlot
from explorer.labs.rates.table import RateTable
from explorer.views.panels.parts import Panels
from explorer.views.panels.rates.plot import draw_rate_plot
from explorer.views.panels.rates.table import draw_rate_table
from explorer.views.panels.room import ORDINARY, Room, Rooms

PANELS: Panels = {RatePlot: draw_rate_plot, RateTable: draw_rate_table}
ROOMS: Rooms = {RatePlot: Room(ORDINARY.least, (490, 320))}

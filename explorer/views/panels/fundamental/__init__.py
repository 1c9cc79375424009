"""The panels that only this part of the app uses."""

from explorer.labs.fundamental.pictures import Chart, Cycle, Note
from explorer.views.panels.fundamental.chart import draw_chart
from explorer.views.panels.fundamental.cycle import draw_cycle, draw_note
from explorer.views.panels.parts import Panels

PANELS: Panels = {Chart: draw_chart, Cycle: draw_cycle, Note: draw_note}

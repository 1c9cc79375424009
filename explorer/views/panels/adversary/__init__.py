"""The panels of the Adversary tab."""

from explorer.labs.adversary.board import Board, Scoreboard
from explorer.labs.adversary.table import ContestTable
from explorer.views.panels.adversary.board import draw_board, draw_scoreboard
from explorer.views.panels.adversary.table import draw_contest
from explorer.views.panels.parts import Panels

PANELS: Panels = {ContestTable: draw_contest, Board: draw_board, Scoreboard: draw_scoreboard}

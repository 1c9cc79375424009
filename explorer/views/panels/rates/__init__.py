"""The panels that only this part of the app uses."""

from explorer.views.panels.parts import Panels

PANELS: Panels = {}

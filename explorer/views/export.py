"""A scene as a picture: the same panels as on screen, with the settings in place of controls."""

import gc
import os

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QVBoxLayout, QWidget
from shiboken6 import delete

from explorer.labs.lab import Frame
from explorer.labs.registry import compose, settings_in
from explorer.labs.scene import AnyScene
from explorer.views.cards import Cards
from explorer.views.heading import Heading
from explorer.views.qt_start import application
from explorer.views.style import dress
from explorer.views.theme import DESIGN_SIZE, Theme, find_theme
from explorer.views.widgets import plain_label
from explorer.worker.jobs import compute_now


def render_frame(frame: Frame, size: tuple[int, int], theme: Theme) -> QImage:
    scene = frame.scene
    theme = theme.scaled(min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1]) * 1.08)
    provenance = " · ".join(settings_in(scene))
    sheet, heading, cards = QWidget(), Heading(), Cards()
    sentence, details = plain_label(frame.sentence, "sentence"), plain_label(provenance, "small")
    rows = QVBoxLayout(sheet)
    rows.setContentsMargins(*map(theme.px, (16, 10, 16, 8)))
    rows.setSpacing(theme.px(5))
    for widget in (heading, cards, sentence, details):
        rows.addWidget(widget, int(widget is cards))
    for label in (sentence, details):
        label.setWordWrap(True)

    sheet.setObjectName("sheet")
    sheet.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    sheet.setFixedSize(*size)
    dress(sheet, theme)
    heading.show_scene(scene, theme)
    cards.set_theme(theme)
    for card in cards.cards:
        card.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        card.shows_hints = False
    cards.show_frame(frame)
    sheet.show()
    image = QImage(*size, QImage.Format.Format_RGB32)
    sheet.render(image)
    delete(sheet)
    image.setText("Description", f"{scene.lab}: {provenance}")
    return image


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def png_without_window(scene: AnyScene, size: tuple[int, int], theme: str) -> bytes:
    """For the command line: it needs no display, and waits for the exact law."""
    chosen = find_theme(theme)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application()
    picture = as_png(render_frame(compose(scene, compute_now), size, chosen))
    gc.collect()  # Here, before a sampling thread can come upon what is left of the widgets.
    return picture

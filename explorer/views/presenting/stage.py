"""What the class sees."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QVBoxLayout, QWidget

from explorer.labs.base import Frame
from explorer.labs.controls import BUTTONS
from explorer.session.live import LiveScene
from explorer.session.stage_controls import controls_on_show, names_on_show
from explorer.session.words import Wording
from explorer.views.look.style import dress
from explorer.views.look.theme import PROJECTOR
from explorer.views.page.commands import Commands
from explorer.views.page.live_cards import LiveCards
from explorer.views.presenting.controls import StageControls
from explorer.views.presenting.pen import Pen
from explorer.views.presenting.screen import FullScreen
from explorer.views.slides.layout import SLIDE_SIZE
from explorer.views.slides.view import SlideView
from explorer.views.widgets.basic import Paragraph, plain_label, with_native_keys
from explorer.views.widgets.layouts import column, row


class Stage(FullScreen):
    noticed = Signal(str)

    def __init__(self, live: LiveScene, commands: Commands) -> None:
        super().__init__("Presenting")
        self._live, self.theme, self.zoom = live, PROJECTOR, 1.0
        self.frame: Frame | None = None
        self.cards = LiveCards(live)
        self.slide, self.controls = SlideView(self.cards), StageControls(live, commands)
        self.settings, self.count = Paragraph("settings"), plain_label(role="small")
        for card in self.cards.cards:
            card.shows_hints = False
            card.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pen = Pen(self.slide, live)
        for source in (self.controls, self.cards, self.pen):
            source.noticed.connect(self.noticed)

        foot = row(self.settings, self.count, grow=self.settings)
        self._rows = column(self.slide, self.controls, foot, on=self, grow=self.slide)
        self._rows.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.keys, self.blank = QFrame(self), QFrame(self)
        self.keys.setObjectName("keys")
        self.blank.setStyleSheet("background: black")
        self.blank.setCursor(Qt.CursorShape.BlankCursor)
        for cover in (self.keys, self.blank):
            cover.hide()

    def list_keys(self, keys: Sequence[tuple[str, str]]) -> None:
        grid = QGridLayout(self.keys)
        for line, (key, meaning) in enumerate(keys):
            grid.addWidget(plain_label(with_native_keys(key), "key"), line, 0)
            grid.addWidget(plain_label(meaning, "sentence"), line, 1)

    def toggle(self, cover: QWidget) -> None:
        cover.setHidden(not cover.isHidden())
        cover.raise_()
        self._place_covers()

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self._restyle()

    def show_state(self) -> None:
        workspace = self._live.workspace
        slide = workspace.slide
        self.controls.show_these(
            slide.scene, controls_on_show(slide), BUTTONS in names_on_show(slide)
        )
        count = f"{workspace.place + 1} / {len(workspace.slides)}"
        tool = f"{self.pen.in_hand.value} · " if self.pen.in_hand else ""
        self.count.setText(tool + (count if workspace.attached else ""))

    def show_frame(self, frame: Frame) -> None:
        self.frame, words = frame, Wording.of(frame)
        self.settings.setText(" · ".join(each for each in words.settings if each != "0 runs"))
        with self.cards.drawing_once():
            self.cards.set_left_out(frame.cue.left_out)
            self.slide.show_frame(frame, replace(words, statement=None, origin=""))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notice.hide()
        self._restyle()
        self._place_covers()

    def _restyle(self) -> None:
        scale = self.zoom * min(self.width() / SLIDE_SIZE[0], self.height() / SLIDE_SIZE[1])
        theme = PROJECTOR.scaled(scale)
        if theme == self.theme and self.styleSheet():
            return
        self.theme, px = theme, theme.px
        dress(self, theme)
        self._rows.setContentsMargins(px(11), px(8), px(11), px(3))
        self._rows.setSpacing(px(4))
        self.controls.set_theme(theme)
        self.cards.set_theme(theme)
        self.slide.set_theme(theme, enlarged=self.zoom > 1)
        self._place_covers()

    def _place_covers(self) -> None:
        self.blank.setGeometry(self.rect())
        size = self.keys.sizeHint().boundedTo(self.size()).expandedTo(QSize(1, 1))
        self.keys.resize(size)
        self.keys.move(self.rect().center() - self.keys.rect().center())

"""One lab on screen: heading, controls, four panels and a sentence."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from explorer.labs.frame import Frame
from explorer.labs.live import LiveScene
from explorer.labs.registry import LABS
from explorer.labs.wording import TIE_NAMES, truth_phrase
from explorer.models.setting import Ties
from explorer.views.canvas.drawing import Bar
from explorer.views.cards import Cards
from explorer.views.commands import Commands
from explorer.views.controls import Controls
from explorer.views.heading import Heading
from explorer.views.theme import LIGHT, Theme
from explorer.views.widgets import action_button, describe, plain_label, push_button

_NOTICE_MILLISECONDS = 6000


class LabPage(QWidget):
    def __init__(self, live: LiveScene, commands: Commands) -> None:
        super().__init__()
        self._live, self._theme = live, LIGHT
        self.frame: Frame | None = None

        self.run_button = action_button(commands.run, "primary")
        self._hide_button = action_button(commands.hide)
        buttons = QWidget()
        self._buttons = QHBoxLayout(buttons)
        self._buttons.setContentsMargins(0, 0, 0, 0)
        for button in (
            action_button(commands.one_example),
            action_button(commands.new_sample),
            self.run_button,
            self._hide_button,
        ):
            self._buttons.addWidget(button)
        self.heading, self.controls, self.cards = (
            Heading(buttons),
            Controls(live, commands),
            Cards(),
        )
        self.controls.noticed.connect(self.notify)

        self.whole_sample = action_button(commands.whole_sample, "tool")
        self.law_button = push_button("Skip law", "Give up the exact law, or try it again.", "tool")
        self.law_button.clicked.connect(self._skip_or_retry_law)
        self.law_button.hide()
        self.cards.cards[0].tools.addWidget(self.whole_sample)
        for tool in (
            self.law_button,
            *(action_button(each, "tool") for each in (commands.replay, commands.pin)),
        ):
            self.cards.cards[3].tools.addWidget(tool)
        self._presets: dict[QPushButton, str] = {}
        for lab in LABS.values():
            for preset in lab.presets:
                button = push_button(preset.label, preset.tip, "tool")
                button.clicked.connect(lambda _=False, preset=preset: live.edit(preset.edit))
                self.cards.cards[preset.panel].tools.addWidget(button)
                self._presets[button] = lab.id
        self._enlargers: list[QPushButton] = []
        for index, card in enumerate(self.cards.cards):
            card.edited.connect(live.edit)
            card.bar_chosen.connect(self._show_run_in)
            enlarger = push_button("↗", "", "tool")
            describe(
                enlarger, "Enlarge", f"Enlarge this panel, or show all four. (Ctrl+{index + 1})"
            )
            enlarger.clicked.connect(partial(self.toggle_enlarged, index))
            card.tools.addWidget(enlarger)
            self._enlargers.append(enlarger)

        self.sentence, self.provenance = plain_label(role="sentence"), plain_label(role="small")
        self.sentence.setWordWrap(True)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.fixed_truth = push_button("", "Go back to a new truth each run. (T)", "chip")
        self.fixed_truth.clicked.connect(commands.free_truth.trigger)
        self._foot = QHBoxLayout()
        self._foot.addWidget(self.sentence, 1)
        self._foot.addWidget(self.fixed_truth)
        self._foot.addWidget(self.provenance)

        self._rows = QVBoxLayout(self)
        self._rows.addWidget(self.heading)
        self._rows.addWidget(self.controls)
        self._rows.addWidget(self.cards, 1)
        self._rows.addLayout(self._foot)

        self.notice = plain_label(role="notice", parent=self)
        self.notice.setWordWrap(True)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice.hide()
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MILLISECONDS)
        self._notice_timer.timeout.connect(self.notice.hide)

    def set_theme(self, theme: Theme, magnified: bool) -> None:
        self._theme, px = theme, theme.px
        self._rows.setContentsMargins(px(14), px(8), px(14), px(4))
        self._rows.setSpacing(px(5))
        self._buttons.setSpacing(px(6))
        self._foot.setSpacing(px(10))
        # Fixed sizes, so that a change of words moves nothing else.
        self.sentence.setFixedHeight(px(38))
        self.run_button.setFixedWidth(px(94))
        self._hide_button.setFixedWidth(px(104))
        self.heading.show_lab(LABS[self._live.scene.lab], theme)
        self.controls.set_theme(theme)
        self.cards.set_theme(theme, magnified)

    def show_controls(self) -> None:
        scene = self._live.scene
        self.heading.show_lab(LABS[scene.lab], self._theme)
        self.controls.show_scene(scene)

    def show_frame(self, frame: Frame) -> None:
        self.frame, scene = frame, frame.scene
        experiment, fixed = scene.experiment, scene.experiment.truth is not None
        truth = truth_phrase(experiment, scene.showing.hidden)
        self.sentence.setText(frame.sentence)
        self.fixed_truth.setVisible(fixed)
        self.fixed_truth.setText(f"{truth[0].upper()}{truth[1:]}  ×")
        self.fixed_truth.setAccessibleName(truth)
        drawn = "" if fixed or not experiment.construction.hidden_signs else f"{truth} · "
        ties = "" if experiment.ties is Ties.COIN else f"{TIE_NAMES[experiment.ties]} · "
        self.provenance.setText(f"{ties}{drawn}seed {scene.simulation.seed}")
        self.whole_sample.setVisible(scene.showing.uncovered is not None)
        for button, lab in self._presets.items():
            button.setVisible(lab == scene.lab and scene.showing.uncovered is None)
        self.law_button.setVisible(frame.law_pending or frame.law_skipped)
        self.law_button.setText("Skip law" if frame.law_pending else "Exact law")
        self.law_button.setAccessibleName(self.law_button.text())
        self.cards.show_frame(frame)

    def toggle_enlarged(self, index: int) -> None:
        self.cards.toggle_enlarged(index)
        for other, enlarger in enumerate(self._enlargers):
            enlarger.setText("↙" if self.cards.enlarged == other else "↗")

    def notify(self, message: str) -> None:
        """A message that needs no answer. It stands over the foot for a few seconds."""
        px = self._theme.px
        self.notice.setText(message)
        wanted = self.notice.fontMetrics().horizontalAdvance(message) + px(48)
        width = min(wanted, self.width() - px(60))
        self.notice.resize(width, self.notice.heightForWidth(width))
        self.notice.move((self.width() - width) // 2, self.height() - self.notice.height() - px(5))
        self.notice.show()
        self.notice.raise_()
        self._notice_timer.start()

    def _show_run_in(self, bar: Bar) -> None:
        assert self.frame is not None
        message = "That run could not be drawn again here. Replay counts the runs afresh."
        self._live.show_run_between(
            self.frame.scene, bar.row, bar.low, bar.high, partial(self.notify, message)
        )

    def _skip_or_retry_law(self) -> None:
        if self.frame and self.frame.law_pending:
            self._live.skip_laws()
        else:
            self._live.retry_laws()

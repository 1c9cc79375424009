"""One lab on screen: heading, controls, panels and a sentence."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from explorer.labs.class_scenes import InspectorScene, ShatterScene
from explorer.labs.lab import Frame
from explorer.labs.live import Edit, LiveScene
from explorer.labs.registry import EXPERIMENT_LABS, LABS
from explorer.labs.scene import EXPERIMENT_TAB, AnyScene, Scene
from explorer.labs.wording import TIE_NAMES, truth_phrase
from explorer.models.errors import InputError
from explorer.models.setting import Ties
from explorer.views.canvas.drawing import Bar
from explorer.views.cards import Cards
from explorer.views.class_controls import InspectorControls, ShatterControls
from explorer.views.commands import Commands
from explorer.views.controls import Controls
from explorer.views.declared_controls import DeclaredControls
from explorer.views.heading import Heading
from explorer.views.tab_strip import TabStrip
from explorer.views.table_editor import TableEditor
from explorer.views.theme import LIGHT, Theme
from explorer.views.toolset import Toolset
from explorer.views.widgets import action_button, describe, plain_label, push_button

_NOTICE_MILLISECONDS = 6000


class LabPage(QWidget):
    def __init__(self, live: LiveScene, commands: Commands) -> None:
        super().__init__()
        self._live, self._commands, self.theme = live, commands, LIGHT
        self.frame: Frame | None = None
        self.controls = Controls(live, commands)
        self.shatter_controls = ShatterControls(live, commands.load_table)
        self.inspector_controls = InspectorControls(live, commands.load_table, commands.edit_tables)
        self._toolsets: dict[type, Toolset] = {
            Scene: self.controls,
            ShatterScene: self.shatter_controls,
            InspectorScene: self.inspector_controls,
        }
        self.declared, self.tabs = DeclaredControls(live), TabStrip(live)
        self._all_toolsets = (*self._toolsets.values(), self.declared)
        buttons = QWidget()
        beside = QHBoxLayout(buttons)
        beside.setContentsMargins(0, 0, 0, 0)
        self.heading, self.editor, self.cards = (
            Heading(buttons, self.tabs),
            TableEditor(live),
            Cards(),
        )
        self._rows = QVBoxLayout(self)
        self._rows.addWidget(self.heading)
        for toolset in self._all_toolsets:
            beside.addWidget(toolset.buttons)
            self._rows.addWidget(toolset)
        for toolset in (*self._all_toolsets, self.editor):
            toolset.noticed.connect(self.notify)
        self._rows.addWidget(self.editor, 1)
        self._rows.addWidget(self.cards, 1)
        commands.edit_tables.toggled.connect(self.show_controls)
        self._add_card_tools()

        self.sentence, self.provenance = plain_label(role="sentence"), plain_label(role="small")
        self.provenance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.sentence.setWordWrap(True)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.fixed_truth = push_button("", "Go back to a new truth each run. (T)", "chip")
        self.fixed_truth.clicked.connect(commands.free_truth.trigger)
        self._foot = QHBoxLayout()
        self._foot.addWidget(self.sentence, 1)
        self._foot.addWidget(self.fixed_truth)
        self._foot.addWidget(self.provenance)
        self._rows.addLayout(self._foot)

        self.notice = plain_label(role="notice", parent=self)
        self.notice.setWordWrap(True)
        self.notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.notice.hide()
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MILLISECONDS)
        self._notice_timer.timeout.connect(self.notice.hide)

    def _add_card_tools(self) -> None:
        cards, commands = self.cards.cards, self._commands
        self._whole_sample = action_button(commands.whole_sample, "tool")
        self._run_tools = [action_button(each, "tool") for each in (commands.replay, commands.pin)]
        self._law_button, self._search_button = (
            push_button("", "Give up this computation, or start it again.", "tool")
            for _ in range(2)
        )
        for button in (self._law_button, self._search_button):
            button.clicked.connect(self._skip_or_retry)
        cards[0].tools.addWidget(self._whole_sample)
        cards[0].tools.addWidget(self._search_button)
        for tool in (self._law_button, *self._run_tools):
            cards[3].tools.addWidget(tool)
        self._presets: dict[QPushButton, str] = {}
        for lab in EXPERIMENT_LABS.values():
            for preset in lab.presets:
                button = push_button(preset.label, preset.tip, "tool")
                button.clicked.connect(lambda _=False, preset=preset: self._edit(preset.edit, None))
                cards[preset.panel].tools.addWidget(button)
                self._presets[button] = lab.id
        self._enlargers: list[QPushButton] = []
        for index, card in enumerate(cards):
            card.edited.connect(self._edit)
            card.bar_chosen.connect(self._show_run_in)
            enlarger = push_button("↗", "", "tool")
            describe(enlarger, "Enlarge", f"Enlarge this panel, or show all. (Ctrl+{index + 1})")
            enlarger.clicked.connect(partial(self.toggle_enlarged, index))
            card.tools.addWidget(enlarger)
            self._enlargers.append(enlarger)

    def set_theme(self, theme: Theme, magnified: bool) -> None:
        self.theme, px = theme, theme.px
        self._rows.setContentsMargins(px(14), px(8), px(14), px(4))
        self._rows.setSpacing(px(5))
        self._foot.setSpacing(px(10))
        self.sentence.setFixedHeight(px(38))  # So that a change of words moves nothing else.
        for toolset in (*self._all_toolsets, self.editor):
            toolset.set_theme(theme)
        self.cards.set_theme(theme, magnified)
        self.show_controls()

    def show_controls(self) -> None:
        scene, edit_tables = self._live.scene, self._commands.edit_tables
        own = self._toolsets.get(type(scene), self.declared)
        in_a_tab = isinstance(scene, Scene) and scene.tab != EXPERIMENT_TAB
        for toolset in self._all_toolsets:
            toolset.setVisible(toolset is own)
            toolset.buttons.setVisible(toolset is (self.declared if in_a_tab else own))
        self.tabs.show_scene(scene)
        self.heading.show_scene(scene, self.theme)
        for toolset in {own, self.declared}:
            toolset.show_scene(scene)
        editing = edit_tables.isChecked() and edit_tables.isEnabled()
        self.editor.setVisible(editing)
        # The table takes the place of the two panels that it says most about.
        self.cards.set_left_out(((0, 1) if isinstance(scene, Scene) else (0, 2)) if editing else ())
        if editing and isinstance(scene, Scene | InspectorScene):
            self.editor.show_scene(scene)

    def show_frame(self, frame: Frame) -> None:
        self.frame, scene = frame, frame.scene
        with_runs = scene if isinstance(scene, Scene) and scene.tab == EXPERIMENT_TAB else None
        stepping = with_runs is not None and with_runs.showing.uncovered is not None
        self.sentence.setText(frame.sentence)
        self._show_provenance(scene)
        self._whole_sample.setVisible(stepping)
        for button, lab in self._presets.items():
            button.setVisible(lab == scene.lab and with_runs is not None and not stepping)
        for button in self._run_tools:
            button.setVisible(with_runs is not None)
        for button, shown, texts in (
            (self._law_button, with_runs is not None, ("Exact law", "Skip law")),
            (self._search_button, with_runs is None, ("Resume", "Stop")),
        ):
            button.setVisible(shown and (frame.pending or frame.skipped))
            button.setText(texts[frame.pending])
            button.setAccessibleName(button.text())
        self._toolsets.get(type(scene), self.declared).show_frame(frame)
        self.cards.show_frame(frame)
        self._show_enlargers()

    def toggle_enlarged(self, index: int) -> None:
        self.cards.toggle_enlarged(index)
        self._show_enlargers()

    def notify(self, message: str) -> None:
        """A message that needs no answer. It stands over the foot for a few seconds."""
        px = self.theme.px
        self.notice.setText(message)
        wanted = self.notice.fontMetrics().horizontalAdvance(message) + px(48)
        width = min(wanted, self.width() - px(60))
        self.notice.resize(width, self.notice.heightForWidth(width))
        self.notice.move((self.width() - width) // 2, self.height() - self.notice.height() - px(5))
        self.notice.show()
        self.notice.raise_()
        self._notice_timer.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notice.hide()

    def _show_enlargers(self) -> None:
        for index, enlarger in enumerate(self._enlargers):
            enlarger.setText("↙" if self.cards.enlarged == index else "↗")

    def _show_provenance(self, scene: AnyScene) -> None:
        source = LABS[scene.lab].statement.source
        self.fixed_truth.setVisible(isinstance(scene, Scene) and scene.experiment.truth is not None)
        if not isinstance(scene, Scene):
            self.provenance.setText(source)
            return
        experiment = scene.experiment
        truth = truth_phrase(experiment, scene.showing.hidden)
        self.fixed_truth.setText(f"{truth[0].upper()}{truth[1:]}  ×")
        self.fixed_truth.setAccessibleName(truth)
        drawn = (
            experiment.truth is None
            and experiment.construction.hidden_signs
            and scene.tab == EXPERIMENT_TAB
        )
        parts = [
            "" if experiment.ties is Ties.COIN else TIE_NAMES[experiment.ties],
            truth if drawn else "",
            f"seed {scene.simulation.seed}",
        ]
        # Beside the chip there is no room for the source, which the formula's tooltip has too.
        lines = (source * (experiment.truth is None), " · ".join(filter(None, parts)))
        self.provenance.setText("\n".join(filter(None, lines)))

    def _edit(self, change: Edit, gesture: object) -> None:
        # For a moment after a change of lab, the panels still show the old one.
        if self.frame is None or self.frame.scene.lab != self._live.scene.lab:
            return
        try:
            self._live.edit(change, gesture)
        except InputError as error:
            self.notify(str(error))

    def _show_run_in(self, bar: Bar) -> None:
        assert self.frame is not None and isinstance(self.frame.scene, Scene)
        message = "That run could not be drawn again here. Replay counts the runs afresh."
        self._live.show_run_between(
            self.frame.scene, bar.row, bar.low, bar.high, partial(self.notify, message)
        )

    def _skip_or_retry(self) -> None:
        if self.frame and self.frame.pending:
            self._live.skip_laws()
        else:
            self._live.retry_laws()

"""One lab on screen: heading, controls, panels and a sentence."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from explorer.labs.base import Frame
from explorer.labs.cue import Cue
from explorer.labs.experiment.parts import Preset
from explorer.labs.experiment.scene import EXPERIMENT_TAB, ExperimentScene
from explorer.labs.inspector.scene import InspectorScene
from explorer.labs.registry import EXPERIMENT_LABS, LABS
from explorer.labs.scene import Scene
from explorer.labs.wording import TIE_NAMES, truth_phrase
from explorer.models.ties import Ties
from explorer.session.live import LiveScene
from explorer.session.navigator import Navigator
from explorer.session.words import Wording
from explorer.views.controls.declared import DeclaredControls
from explorer.views.controls.experiment import ExperimentControls
from explorer.views.controls.table_editor import TableEditor
from explorer.views.controls.toolset import Toolset
from explorer.views.learners.banner import LearnerBanner
from explorer.views.look.theme import LIGHT, Theme
from explorer.views.page.commands import Commands
from explorer.views.page.heading import PageHeading
from explorer.views.page.live_cards import LiveCards
from explorer.views.page.tab_strip import TabStrip
from explorer.views.scenes.steps import SceneStepper
from explorer.views.slides.view import SlideView
from explorer.views.widgets.basic import (
    action_button,
    describe,
    plain_label,
    push_button,
    with_native_keys,
)
from explorer.views.widgets.layouts import column, row, tab_after
from explorer.views.widgets.notice import Notice

_WORDS = 0.84
"""A script's words are smaller here than on the stage, since the controls need room too."""


class LabPage(QWidget):
    def __init__(self, live: LiveScene, commands: Commands, navigator: Navigator) -> None:
        super().__init__()
        self._live, self._commands, self.theme = live, commands, LIGHT
        self.frame: Frame | None = None
        self.controls = ExperimentControls(live, commands)
        self.declared, self.tabs = DeclaredControls(live), TabStrip(live)
        self._toolsets: dict[str, Toolset] = {}
        """By lab, for those that have been on show."""
        buttons = QWidget()
        self._beside = row(on=buttons, flush=True)
        self.steps = SceneStepper(navigator)
        self.heading = PageHeading(buttons, self.tabs, self.steps)
        self.editor, self.cards = TableEditor(live), LiveCards(live)
        self._rows = column(self.heading, on=self)
        self._all_toolsets = [self.controls, self.declared]
        for toolset in self._all_toolsets:
            self._beside.addWidget(toolset.buttons)
            self._rows.addWidget(toolset)
        for toolset in (*self._all_toolsets, self.editor):
            toolset.noticed.connect(self.notify)
        self.cards.noticed.connect(self.notify)
        self.banner = LearnerBanner(live)
        self._rows.addWidget(self.banner)
        self._rows.addWidget(self.editor, 1)
        self.slide = SlideView(self.cards)
        self._rows.addWidget(self.slide, 1)
        commands.edit_tables.toggled.connect(self.show_controls)
        self._add_card_tools()

        self.sentence, self.provenance = plain_label(role="sentence"), plain_label(role="small")
        self.provenance.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.sentence.setWordWrap(True)
        self.sentence.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.fixed_truth = push_button("", "Go back to a new truth each run. (T)", "chip")
        self.fixed_truth.clicked.connect(commands.free_truth.trigger)
        self._foot = row(self.sentence, self.fixed_truth, self.provenance, grow=self.sentence)
        self._rows.addLayout(self._foot)

        self.notice = Notice(self)

    def _add_card_tools(self) -> None:
        cards, commands = self.cards.cards, self._commands
        self._whole_sample = action_button(commands.whole_sample, "tool")
        self._replay = action_button(commands.replay, "tool")
        tip = "Give up this computation, or start it again."
        self._law_button = push_button("", tip, "tool", self._skip_or_retry)
        self._search_button = push_button("", tip, "tool", self._skip_or_retry)
        cards[0].tools.addWidget(self._whole_sample)
        cards[0].tools.addWidget(self._search_button)
        # By whether they stand on the histogram, or on the curves.
        self._pin_tools: dict[bool, list[QPushButton]] = {}
        for on_runs in (True, False):
            tools = [action_button(each, "tool") for each in (commands.unpin, commands.pin)]
            self._pin_tools[on_runs] = tools
        for tool in self._pin_tools[False]:
            cards[1].tools.addWidget(tool)
        self._put_tools_on(3)
        self._presets: dict[QPushButton, tuple[str, Preset]] = {}
        self._enlargers: list[QPushButton] = []
        for index, card in enumerate(cards):
            enlarger = push_button("↗", "", "tool", partial(self.toggle_enlarged, index))
            describe(
                enlarger,
                "Enlarge",
                with_native_keys(f"Enlarge this panel, or show all. (Ctrl+{index + 1})"),
            )
            card.tools.addWidget(enlarger)
            self._enlargers.append(enlarger)

    def _add_presets(self, lab: str) -> None:
        if any(known == lab for known, _ in self._presets.values()):
            return
        for preset in EXPERIMENT_LABS[lab].presets:
            apply = partial(self.cards.edit, preset.edit)
            button = push_button(preset.label, preset.tip, "tool", apply)
            button.setCheckable(preset.is_on is not None)
            tools, enlarger = self.cards.cards[preset.panel].tools, self._enlargers[preset.panel]
            tools.insertWidget(tools.indexOf(enlarger), button)
            tab_after(enlarger, button, enlarger)
            self._presets[button] = lab, preset

    def toolset_of(self, scene: Scene) -> Toolset:
        if isinstance(scene, ExperimentScene):
            return self.controls
        if scene.lab not in self._toolsets:
            from explorer.views.controls.own import own_toolset  # Launch need not wait for it.

            own = own_toolset(scene, self._live, self._commands)
            self._toolsets[scene.lab] = own or self.declared
            if own:
                self._add_toolset(own)
        return self._toolsets[scene.lab]

    def _add_toolset(self, toolset: Toolset) -> None:
        self._all_toolsets.append(toolset)
        self._beside.addWidget(toolset.buttons)
        self._rows.insertWidget(self._rows.indexOf(self.declared), toolset)
        tab_after(self.controls.buttons.findChildren(QPushButton)[-1], toolset.buttons)
        tab_after(self.controls.more, toolset)
        toolset.noticed.connect(self.notify)
        toolset.set_theme(self.theme)

    def _put_tools_on(self, histogram: int) -> None:
        tools = self.cards.cards[histogram].tools
        if tools.indexOf(self._replay) < 0:
            for place, tool in enumerate((self._law_button, self._replay, *self._pin_tools[True])):
                tools.insertWidget(place, tool)

    def set_theme(self, theme: Theme, magnified: bool) -> None:
        self.theme, px = theme, theme.px
        self._rows.setContentsMargins(px(14), px(8), px(14), px(4))
        self._rows.setSpacing(px(5))
        self._foot.setSpacing(px(10))
        self.sentence.setFixedHeight(px(38))  # So that a change of words moves nothing else.
        for toolset in (*self._all_toolsets, self.editor):
            toolset.set_theme(theme)
        self.cards.set_theme(theme, magnified)
        self.slide.set_theme(theme.scaled(_WORDS * theme.scale))
        self.show_controls()

    def show_controls(self) -> None:
        scene, edit_tables = self._live.scene, self._commands.edit_tables
        own = self.toolset_of(scene)
        in_a_tab = bool(scene.tab) and not scene.shows_runs
        for toolset in self._all_toolsets:
            toolset.setVisible(toolset is own)
            toolset.buttons.setVisible(toolset is (self.declared if in_a_tab else own))
        self.tabs.show_scene(scene)
        self.heading.show_scene(scene, self.theme)
        self.banner.refresh()
        self.steps.show_workspace(self._live.workspace)
        self._show_cue()
        declared = self.declared.widgets
        for toolset in {own, self.declared}:
            toolset.show_scene(scene)
        if self.declared.widgets is not declared:
            tab_after(self.controls.more, self.declared.buttons, self.declared)
        editing = edit_tables.isChecked() and edit_tables.isEnabled()
        self.editor.setVisible(editing)
        self._choose_panels()
        if editing and isinstance(scene, ExperimentScene | InspectorScene):
            self.editor.show_scene(scene)

    def show_frame(self, frame: Frame) -> None:
        self.frame, scene = frame, frame.scene
        with_runs = (
            scene if isinstance(scene, ExperimentScene) and scene.tab == EXPERIMENT_TAB else None
        )
        stepping = with_runs is not None and with_runs.showing.uncovered is not None
        self.sentence.setText(frame.sentence)
        self.banner.show_frame(frame)
        self._show_provenance(scene)
        self._whole_sample.setVisible(stepping)
        self._put_tools_on(LABS[scene.lab].histogram)
        if with_runs:
            self._add_presets(scene.lab)
        for button, (lab, preset) in self._presets.items():
            button.setVisible(lab == scene.lab and with_runs is not None and not stepping)
            if lab == scene.lab and with_runs:
                button.setChecked(bool(preset.checked(with_runs)))
        self._replay.setVisible(with_runs is not None)
        has_pins = isinstance(scene, ExperimentScene) and bool(scene.pins)
        for on_runs, (unpin, pin) in self._pin_tools.items():
            is_here = scene.can_pin and scene.shows_runs == on_runs
            pin.setVisible(is_here)
            unpin.setVisible(is_here and has_pins)
        has_law = with_runs is not None and not scene.own_learners
        for button, shown, (start, stop) in (
            (self._law_button, has_law, ("Exact law", "Skip law")),
            (self._search_button, with_runs is None, ("Resume", "Stop")),
        ):
            button.setVisible(shown and (frame.pending or frame.skipped))
            button.setText(stop if frame.pending else start)
            button.setAccessibleName(button.text())
        self.toolset_of(scene).show_frame(frame)
        self._show_cue()
        self._choose_panels()
        self._show_slide(frame)
        self._show_enlargers()

    def toggle_enlarged(self, index: int) -> None:
        self.cards.toggle_enlarged(index)
        self._show_enlargers()

    def notify(self, message: str) -> None:
        self.notice.say(message, self.theme, self.slide)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.notice.hide()

    def _show_slide(self, frame: Frame) -> None:
        """The heading has the title, and the foot the sentence. No room is kept for an answer."""
        words = Wording.of(frame)
        shown = replace(words.shown, title=())
        final = replace(words.final, title=(), answer=shown.answer)
        self.slide.show_frame(frame, replace(words.only(shown), final=final))

    def _show_cue(self) -> None:
        self.heading.show_cue(self.frame.cue if self.frame else Cue(), self.theme)

    def _choose_panels(self) -> None:
        if self.editor.isHidden():
            self.cards.set_left_out(self.frame.cue.left_out if self.frame else ())
        else:  # The table takes the place of the two panels that it says most about.
            self.cards.set_left_out(
                (0, 1) if isinstance(self._live.scene, ExperimentScene) else (0, 2)
            )

    def _show_enlargers(self) -> None:
        for index, enlarger in enumerate(self._enlargers):
            enlarger.setText("↙" if self.cards.enlarged == index else "↗")

    def _show_provenance(self, scene: Scene) -> None:
        source, workspace = LABS[scene.lab].statement.source, self._live.workspace
        if workspace.attached and not workspace.is_one_lab and self.steps.isHidden():
            source = f"Scene {workspace.place + 1} · {source}"
        # The game deals its own truths.
        playing = (
            isinstance(scene, ExperimentScene)
            and scene.tab == "adversary"
            and scene.adversary.playing
        )
        fixed = isinstance(scene, ExperimentScene) and scene.experiment.truth is not None
        self.fixed_truth.setVisible(fixed and not playing)
        if not isinstance(scene, ExperimentScene):
            self.provenance.setText(source)
            return
        experiment = scene.experiment
        truth = truth_phrase(experiment, scene.showing.hidden)
        self.fixed_truth.setText(f"{truth[0].upper()}{truth[1:]}  ×")
        self.fixed_truth.setAccessibleName(truth)
        drawn = (
            experiment.truth is None
            and experiment.construction.has_truths
            and scene.tab == EXPERIMENT_TAB
        )
        parts = [
            "" if experiment.ties is Ties.COIN else TIE_NAMES[experiment.ties],
            truth if drawn else "",
            f"seed {scene.simulation.seed}",
        ]
        # Beside the chip there is no space for the source, which the formula's tooltip has too.
        lines = ("" if experiment.truth else source, " · ".join(filter(None, parts)))
        self.provenance.setText("\n".join(filter(None, lines)))

    def _skip_or_retry(self) -> None:
        if self.frame and self.frame.pending:
            self._live.skip_laws()
        else:
            self._live.retry_laws()

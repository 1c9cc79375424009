"""The controls of a lab: its parameters and learner in view, and rarer ones a click away."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from explorer.labs.controls import Setter
from explorer.labs.experiment import edits
from explorer.labs.experiment.choices import learner_choices
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.experiment.settings import sizes_of, titled
from explorer.labs.registry import EXPERIMENT_LABS
from explorer.labs.wording import TIE_NAMES
from explorer.models.construction import Construction
from explorer.models.learners.blind import Always
from explorer.models.numbers import write_decimal, write_number
from explorer.models.parameters import DELTA, EXAMPLES, RUNS, SEED, THRESHOLD, Parameter
from explorer.models.ties import Ties
from explorer.session import own_learners as own_edits
from explorer.session.live import LiveScene
from explorer.views.controls.toolset import Toolset, replace_fields
from explorer.views.look.theme import Theme
from explorer.views.page.commands import Commands
from explorer.views.widgets.basic import Choice, action_button, push_button
from explorer.views.widgets.field import Field
from explorer.views.widgets.flow import FlowLayout
from explorer.views.widgets.layouts import column, row, tab_after

_DIAL_SLIDER = 80


class ExperimentControls(Toolset):
    def __init__(self, live: LiveScene, commands: Commands) -> None:
        super().__init__(live)
        self._run, self._hide = action_button(commands.run, "primary"), action_button(commands.hide)
        stepping = (action_button(commands.one_example), action_button(commands.new_sample))
        for button in (*stepping, self._run, self._hide):
            self._buttons.addWidget(button)
        self._tables = [action_button(commands.edit_tables), action_button(commands.load_table)]
        self._kind: type[Construction] | None = None
        self.parameters: dict[str, Field] = {}
        self.choices: dict[str, Choice] = {}
        self.dial: Field | None = None
        self._fields: list[Field] = []
        self._moved: list[Field] = []
        self.examples = self._number(EXAMPLES, edits.set_examples, 58)
        self.learner = Choice("Learner", "The rule that turns a sample into a classifier.")
        self.learner.activated.connect(self._choose_learner)
        self.signs = self._field(
            "Signs",
            "The signs that this learner always answers with, as in ++-+.",
            lambda scene, text: edits.set_learner_signs(scene, str(text)),
            110,
        )
        self.compare = push_button("Compare", "Race other learners on the very same samples.")
        self.rivals = QMenu(self.compare)
        self.rivals.setToolTipsVisible(True)
        self.rivals.aboutToShow.connect(self._list_rivals)
        self.compare.setMenu(self.rivals)
        self.more = push_button("More", "Tie rule, threshold, truth, number of runs and seed.")
        self.more.setCheckable(True)

        rules = ((rule.value, name.capitalize()) for rule, name in TIE_NAMES.items())
        self.ties = Choice("Tie rule", "What a learner answers when the votes are equal.", rules)
        self.ties.activated.connect(
            lambda: self._attempt(partial(edits.set_ties, ties=Ties(self.ties.currentData())))
        )
        self.threshold = self._number(THRESHOLD, edits.set_threshold, 64, optional=True)
        self.truth = self._field(
            "Truth",
            "Fix the hidden signs or points, as in ++-+ or 3..7. Empty: every run draws its own.",
            lambda scene, text: edits.set_truth(scene, None if text is None else str(text)),
            130,
            optional=True,
        )
        self.delta = self._number(DELTA, edits.set_delta, 58)
        self.runs = self._number(RUNS, edits.set_target_runs, 76)
        self.seed = self._number(SEED, edits.set_seed, 58)

        self._main_row, self._rare_row, self._learner_group = QWidget(), QWidget(), QWidget()
        self._main, self._rare = FlowLayout(self._main_row), FlowLayout(self._rare_row)
        about_learner = (self.learner, self.signs, self.compare, self.more)
        self._group = row(*about_learner, on=self._learner_group, flush=True)
        self._main.add(self.examples, self._learner_group, *self._tables)
        self._rare.add(self.ties, self.threshold, self.delta, self.truth, self.runs, self.seed)
        self._rare.add(action_button(commands.new_seed))
        self._rows = column(self._main_row, self._rare_row, on=self, flush=True)
        self._rare_row.hide()
        self.more.toggled.connect(self._rare_row.setVisible)
        self._shown: object = None

    @property
    def _scene(self) -> ExperimentScene:
        assert isinstance(self._live.scene, ExperimentScene)
        return self._live.scene

    def _choice(self, parameter: Parameter) -> Choice:
        box, setter = (
            Choice(parameter.label, parameter.help, titled(parameter)),
            _parameter_setter(parameter.name),
        )
        box.activated.connect(lambda: self._attempt(lambda scene: setter(scene, box.currentData())))
        return box

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        # Fixed widths, so that a change of words moves nothing else.
        self._run.setFixedWidth(theme.px(94))
        self._hide.setFixedWidth(theme.px(104))
        self._rows.setSpacing(theme.px(6))
        self._group.setSpacing(theme.px(6))
        self._main.setSpacing(theme.px(13))
        self._rare.setSpacing(theme.px(13))
        slider = {0: 150, 1: 150, 2: 100}.get(len(self.parameters), 50)
        if self._kind and any(each.choices for each in self._kind.parameters):
            slider = slider * 3 // 5
        for field in self.findChildren(Field):
            field.set_theme(theme, _DIAL_SLIDER if field is self.dial else slider)

    def show_scene(self, scene: ExperimentScene) -> None:
        experiment, hidden = scene.experiment, scene.showing.hidden
        construction = experiment.construction
        if type(construction) is not self._kind:
            self._lay_out(scene)
        for name, box in self.choices.items():
            box.setVisible(name in construction.given)
            box.show_value(str(construction.given.get(name)))
        for parameter in (each for each in construction.parameters if each.name in self.parameters):
            field, value = self.parameters[parameter.name], construction.in_force[parameter.name]
            given = parameter.name in construction.given
            field.show_text(write_number(value) if given else "", write_number(value))
            field.show_stops(() if field in self._moved else construction.stops(parameter), value)
        if self.dial and (dial := EXPERIMENT_LABS[scene.lab].dial):
            number = dial.control(scene)
            self.dial.show_text(write_decimal(Fraction(number.value)))
            self.dial.show_stops(number.parameter.stops, number.value)
        self.examples.show_text(write_number(experiment.m))
        self.examples.show_stops(sizes_of(construction), experiment.m)

        edit_table, load_table = self._tables
        edit_table.setVisible(construction.domain.table is not None)
        load_table.setVisible(bool(construction.tables))
        self._show_learners(scene)
        signs = experiment.learner.signs if isinstance(experiment.learner, Always) else ""
        self.signs.setVisible(bool(signs))
        self.signs.show_text(signs)
        self.ties.show_value(experiment.ties.value)
        own = scene.own_threshold
        self.threshold.show_text(
            "" if own is None else write_number(own), write_number(construction.default_threshold)
        )
        self.truth.setVisible(construction.has_truths)
        self.truth.setEnabled(not hidden)
        self.truth.show_text(
            "" if hidden else experiment.truth or "", "hidden" if hidden else "new each run"
        )
        self.delta.setVisible(EXPERIMENT_LABS[scene.lab].uses_delta)
        self.delta.show_text(write_number(scene.delta))
        self.runs.show_text(write_number(scene.target_runs))
        self.seed.show_text(str(scene.simulation.seed))
        self._fit_row()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_row()

    def _fit_row(self) -> None:
        """Rather than wrap, the fields that a dial moves go by their symbols alone."""
        for short in (False, True) if self._moved else ():
            for field in self._moved:
                label, name = field.findChild(QLabel), field.entry.accessibleName()
                assert label is not None
                label.setText(name.split()[-1] if short else name)
            for part in (*self._fields, self.examples, self._learner_group):
                part.updateGeometry()
            if self._main.heightForWidth(self.width()) <= self._main.sizeHint().height():
                return

    def _lay_out(self, scene: ExperimentScene) -> None:
        self._kind = type(scene.experiment.construction)
        for each in self._kind.parameters:
            if each.choices and each.name not in self.choices:
                box = self.choices[each.name] = self._choice(each)
                self._main.insert_widget(len(self.choices) - 1, box)
        self.parameters = {
            each.name: self._number(
                each, _parameter_setter(each.name), 54, optional=each.default is None
            )
            for each in scene.experiment.construction.parameters
            if each.in_view and not each.choices
        }
        old, self._fields, self.dial = self._fields, list(self.parameters.values()), None
        self._moved = []
        if dial := EXPERIMENT_LABS[scene.lab].dial:
            self._moved = [self.parameters[name] for name in dial.moves]
            number = dial.control(scene)
            self.dial = self._number(number.parameter, number.setter, 44)
            # Before the fields that it moves: they widen, and would shift it under the pointer.
            self._fields.insert(self._fields.index(self._moved[0]), self.dial)
        replace_fields(self._main, len(self.choices), old, self._fields, self.examples.entry)
        tab_after(self.examples.entry, *self.choices.values(), *self._fields, self.examples.entry)
        self.set_theme(self._theme)

    def _show_learners(self, scene: ExperimentScene) -> None:
        shown = (self._kind, scene.experiment.ties, self._live.shelf, scene.own_learners)
        if self._shown != shown:
            self._shown = shown
            self.learner.clear()
            for index, choice in enumerate(learner_choices(scene, self._live.shelf)):
                # One that does not apply can still be chosen, to be told why.
                title = choice.learner.title + ("" if choice.applies else " (not here)")
                self.learner.addItem(title, choice.learner.id)
                self.learner.setItemData(index, choice.tip, Qt.ItemDataRole.ToolTipRole)
        self.learner.show_value(scene.experiment.learner.id)
        self.learner.setToolTip(self.learner.currentData(Qt.ItemDataRole.ToolTipRole))

    def _choose_learner(self) -> None:
        choices = learner_choices(self._scene, self._live.shelf)
        learner = next(c.learner for c in choices if c.learner.id == self.learner.currentData())
        if self._attempt(partial(own_edits.choose, learner=learner)) and (
            remark := learner.remark(self._scene.experiment.construction)
        ):
            self.noticed.emit(remark)

    def _list_rivals(self) -> None:
        scene = self._scene
        racing = {rival.id for rival in scene.simulation.rivals}
        self.rivals.clear()
        for choice in learner_choices(scene, self._live.shelf):
            if choice.applies and choice.learner.id != scene.experiment.learner.id:
                action = self.rivals.addAction(choice.learner.title)
                action.setToolTip(choice.tip)
                action.setCheckable(True)
                action.setChecked(choice.learner.id in racing)
                toggle = partial(edits.toggle_rival, learner=choice.learner)
                action.triggered.connect(lambda _=False, toggle=toggle: self._attempt(toggle))


def _parameter_setter(name: str) -> Setter:
    return lambda scene, value: edits.set_parameter(scene, name, value)

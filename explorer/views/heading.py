"""A lab's question and its statement."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.labs.lab import Lab
from explorer.views.flow import FlowLayout
from explorer.views.formula import Formula
from explorer.views.theme import Theme
from explorer.views.widgets import plain_label


class Heading(QWidget):
    def __init__(self, beside: QWidget | None = None) -> None:
        super().__init__()
        self.question, self._lead = plain_label(role="question"), plain_label()
        self._formula, self._source = Formula(), plain_label(role="small")
        self._shown: tuple[Lab, Theme] | None = None
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(2)
        self._flows = []
        for widgets in ((self.question, beside), (self._lead, self._formula, self._source)):
            row = QWidget()
            self._flows.append(FlowLayout(row, last_at_right=widgets[-1] is not None))
            for widget in filter(None, widgets):
                self._flows[-1].addWidget(widget)
            rows.addWidget(row)

    def show_lab(self, lab: Lab, theme: Theme) -> None:
        if self._shown == (lab, theme):
            return
        self._shown = (lab, theme)
        self.question.setText(lab.question)
        self._lead.setText(lab.statement.lead)
        self._formula.show_latex(lab.statement.formula, lab.statement.spoken, theme)
        self._source.setText(lab.statement.source)
        for flow in self._flows:
            flow.setSpacing(theme.px(9))

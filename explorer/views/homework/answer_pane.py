"""One student's answer to one task, and the lecturer's mark for it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from explorer.files.assignments.marks import LONGEST_COMMENT, Mark
from explorer.files.assignments.rows import Answer, Row
from explorer.labs.rich_text import Text
from explorer.models.answers import read_answer
from explorer.models.errors import InputError
from explorer.session.homework.tasks import write_points
from explorer.session.homework.variants import describe as describe_variant
from explorer.views.homework.words import RichLabel, ScrollingColumn
from explorer.views.learners.code_dialog import with_nothing_hidden
from explorer.views.look.theme import Theme
from explorer.views.widgets.basic import Choice, Paragraph, describe, plain_label, push_button
from explorer.views.widgets.layouts import column, row


class AnswerPane(QWidget):
    marked = Signal(object, object, object)
    """The row, the answer and its new mark."""
    next_wanted = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setFixedWidth(theme.px(400))
        self._shown: tuple[Row, Answer] | None = None
        self._given: float | None = None
        self.heading, self.notes = Paragraph("asked"), Paragraph("problem")
        self.key, self.problem = Paragraph("sentence"), Paragraph("problem")
        self.prompt, self.solution = RichLabel(theme), RichLabel(theme)
        self.files = Choice("The file that counts", "This student has more than one file.")
        self.response = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        describe(self.response, "The student's answer", "")
        self.points, self.comment = QLineEdit(), QLineEdit(maxLength=LONGEST_COMMENT)
        self.comment.setObjectName("prose")
        describe(self.points, "Points", "Leave it empty for the key's points. Enter goes on.")
        describe(
            self.comment, "Comment", f"For the feedback. Up to {LONGEST_COMMENT:,} characters."
        )
        self.comment.setPlaceholderText("A comment for the student")
        self.points.setFixedWidth(theme.px(56))
        self.out_of = plain_label()
        tip = "The next answer that has no points yet."
        self.next = push_button("Next to mark", tip, pressed=self._go_on)
        self.next.setAutoDefault(False)
        about, self._marking = ScrollingColumn(), QWidget()
        about.fill(self.notes, self.prompt, self.key, self.solution)
        points = row(plain_label("Points"), self.points, self.out_of, None, self.next)
        column(self.response, self.comment, points, self.problem, on=self._marking, flush=True)
        parts = column(self.heading, self.files, on=self, flush=True)
        parts.addWidget(about, 1)
        parts.addWidget(self._marking, 1)
        for field in (self.points, self.comment):
            field.editingFinished.connect(self.commit)
            field.returnPressed.connect(self._go_on)
        self.show_answer(None, None)

    def show_answer(self, shown: Row | None, answer: Answer | None) -> None:
        self._shown = (shown, answer) if shown and answer else None
        self.heading.setText(str(shown.student) or "A file with no student" if shown else "")
        self.notes.setText("\n".join(text for _, text in shown.notes) if shown else "")
        self.notes.setVisible(bool(self.notes.text()))
        self.files.clear()
        for file in shown.files if shown else ():
            self.files.addItem(f"Counts: …{file.name[-36:]}", file.digest)
        self.files.setVisible(self.files.count() > 1)
        self._marking.setVisible(bool(answer))
        self.show_words(((), ()))
        self.key.clear()
        self.problem.hide()
        if not (shown and answer):
            return
        variant = describe_variant(answer.item.variant(shown.student.id))
        self.heading.setText(
            " · ".join(filter(None, (str(shown.student), str(answer.item), variant)))
        )
        key = f"Key: {answer.key.text}" if answer.key.text else answer.key.why_unknown
        self.key.setText("\n".join(filter(None, (key, answer.remark))))
        is_code = answer.item.task.kind == "learner"
        self.response.setPlainText(
            with_nothing_hidden(answer.response) if is_code else answer.response
        )
        self.response.setPlaceholderText("No answer")
        most, self._given = answer.item.task.points, answer.own_points
        self.points.setText("" if answer.own_points is None else write_points(answer.own_points))
        self.points.setPlaceholderText(
            "?" if answer.share is None else write_points(answer.share * most)
        )
        self.out_of.setText(f"of {write_points(most)}")
        self.comment.setText(answer.comment)

    def show_words(self, words: tuple[Text, Text]) -> None:
        self.prompt.set_text(words[0])
        self.solution.set_text(words[1])

    def commit(self) -> bool:
        """False if the points cannot be read, or are more than the task has."""
        if not (self._shown and (self.points.isModified() or self.comment.isModified())):
            return True
        try:
            points = float(read_answer(text)) if (text := self.points.text().strip()) else None
        except InputError:
            points = -1
        most = self._shown[1].item.task.points
        shown = max(most, float(write_points(most)))
        readable = points is None or (0 <= points <= shown and "%" not in text)
        self.problem.setText(f"The points must be a number from 0 to {write_points(most)}.")
        self.problem.setVisible(not readable)
        self.points.setModified(not readable)
        self.comment.setModified(False)
        if readable:
            self._given = points and min(points, most)
        mark = Mark(points=self._given, comment=self.comment.text().strip(), out_of=most)
        self.marked.emit(*self._shown, mark)
        return readable

    def _go_on(self) -> None:
        if self.commit():
            self.next_wanted.emit()

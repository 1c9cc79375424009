"""Say, above the panels, why a user's learner is not running."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from explorer.labs.base import Frame
from explorer.models.errors import InputError
from explorer.session.live import LiveScene
from explorer.views.widgets.basic import Paragraph, push_button
from explorer.views.widgets.dialogs import tell
from explorer.views.widgets.layouts import row

_LONGEST = 300


class LearnerBanner(QFrame):
    code_wanted = Signal()
    retry_wanted = Signal()

    def __init__(self, live: LiveScene) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._live = live
        self._frame: Frame | None = None
        self._unreadable: InputError | None = None
        self.suspended_fault: InputError | None = None
        self.words = Paragraph("answer")
        self._read = push_button(
            "Read the code…", "It runs only if you then agree.", "tool", self.code_wanted.emit
        )
        self._details = push_button(
            "Details", "The traceback, and what it printed.", "tool", self._show_details
        )
        self._again = push_button(
            "Try again", "Run the learner once more.", "tool", self.retry_wanted.emit
        )
        parts = row(self.words, self._read, self._details, self._again, on=self, grow=self.words)
        parts.setContentsMargins(10, 3, 4, 3)
        self.hide()

    @property
    def fault(self) -> InputError | None:
        drawn = self._frame and self._frame.fault
        return self._unreadable or self._live.fault or drawn or self.suspended_fault

    def show_unreadable(self, error: InputError | None) -> None:
        """Report a learner's file that was saved with a mistake in it."""
        self._unreadable = error
        self.refresh()

    def show_frame(self, frame: Frame) -> None:
        self._frame = frame
        self.refresh()

    def refresh(self) -> None:
        learners = self._live.scene.own_learners
        waiting = [each for each in learners if not each.agreed]
        fault, message = self.fault if learners or self.suspended_fault else None, ""
        if fault:
            message = " ".join(str(fault).split())
            message = f"{message[:_LONGEST]}…" if len(message) > _LONGEST else message
            message += " (The version before is still in use.)" if fault is self._unreadable else ""
            message += " (The others go on without it.)" if fault is self.suspended_fault else ""
        elif waiting:
            message = (
                f"{waiting[0].name} is code that came with this file. You see only its saved "
                "results, if any. It runs once you have read it and agreed."
            )
        self.words.setText(message)
        self._read.setVisible(not fault)
        self._details.setVisible(bool(fault))
        self._again.setVisible(bool(fault) and fault is not self._unreadable)
        self.setVisible(bool(message))

    def _show_details(self) -> None:
        if fault := self.fault:
            tell(self.window(), "The learner stopped", str(fault), getattr(fault, "details", ""))

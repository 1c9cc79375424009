"""Show what was understood of a table before it replaces anything."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QCheckBox, QDialog, QHBoxLayout, QTableView, QVBoxLayout, QWidget

from explorer.files.imports import DESTINATIONS, KINDS, Import, likely_kind, prepare
from explorer.files.tables import Source
from explorer.labs.live import LiveScene
from explorer.models.errors import InputError
from explorer.views.table_model import TableModel
from explorer.views.theme import Theme
from explorer.views.widgets import Choice, describe, plain_label, push_button


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, live: LiveScene, source: Source, theme: Theme) -> None:
        super().__init__(parent)
        self._live, self._source, self._theme = live, source, theme
        self._request: object = None
        self.understood: Import | None = None
        self.setWindowTitle(f"Load {source.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(theme.px(720), theme.px(480))

        self.kind = Choice("Read as", "What the table holds.")
        for kind, (title, _) in KINDS.items():
            self.kind.addItem(title, kind)
        self.transpose = QCheckBox("Transpose")
        describe(self.transpose, "Transpose", "Swap rows and columns.")
        self.message, self.preview = plain_label(role="sentence"), QTableView()
        self.message.setWordWrap(True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.preview.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.preview.setTabKeyNavigation(False)
        describe(self.preview, "Preview", "The table as it was understood.")
        self.load = push_button(
            "Load", "Use the table as shown. Undo brings back the old one.", "primary"
        )
        self.load.setDefault(True)
        cancel = push_button("Cancel", "Leave everything as it is.")

        top, bottom, rows = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for widget in (plain_label("Read as"), self.kind, self.transpose):
            top.addWidget(widget)
        top.addStretch()
        bottom.addStretch()
        bottom.addWidget(cancel)
        bottom.addWidget(self.load)
        rows.addLayout(top)
        rows.addWidget(self.message)
        rows.addWidget(self.preview, 1)
        rows.addLayout(bottom)

        self.kind.activated.connect(lambda: self._read(self.kind.currentData()))
        self.transpose.toggled.connect(lambda: self._read(self.kind.currentData()))
        self.load.clicked.connect(self.accept)
        cancel.clicked.connect(self.reject)
        self.finished.connect(self._finish)
        self._read(None)

    def _read(self, kind: str | None) -> None:
        """With no kind, as the likeliest one."""
        scene = self._live.scene
        request = self._request = object()
        scenes = {lab: self._live.scene_of(lab) for lab in DESTINATIONS}
        read = partial(
            prepare,
            self._source,
            transpose=self.transpose.isChecked(),
            scenes=scenes,
            here=self._live.scene.lab,
        )

        def attempt() -> tuple[str, Import | str]:
            chosen = kind or likely_kind(self._source, scene)
            try:
                return chosen, read(chosen)
            except InputError as error:
                return chosen, f"{error}\nIf the table holds something else, change “Read as”."

        async def work() -> None:
            chosen, outcome = await self._live.errand(attempt)
            if request is self._request:
                self._show(chosen, outcome)

        self._show(kind or self.kind.currentData(), "Reading…")
        self._live.spawn(work())

    def _show(self, kind: str, outcome: Import | str) -> None:
        self.kind.setCurrentIndex(self.kind.findData(kind))
        self.understood = None if isinstance(outcome, str) else outcome
        self.load.setEnabled(self.understood is not None)
        if isinstance(outcome, str):
            self.message.setText(outcome)
            self.preview.setModel(QStandardItemModel(self))
            return
        self.message.setText("\n".join([outcome.summary, *outcome.notices]))
        if outcome.table:
            matrix = TableModel(self)
            matrix.theme = self._theme
            matrix.show_tables(outcome.table, None)
            self.preview.setModel(matrix)
            return
        model = QStandardItemModel(self)
        model.setHorizontalHeaderLabels(list(outcome.headings))
        for row in outcome.rows:
            model.appendRow([QStandardItem(cell) for cell in row])
        self.preview.setModel(model)

    def _finish(self, result: int) -> None:
        self._request = None
        if result == QDialog.DialogCode.Accepted and self.understood:
            self._live.start(self.understood.scene)

"""The tabs of a construction's lab."""

from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from explorer.labs.experiment import edits
from explorer.labs.experiment.scene import EXPERIMENT_TAB
from explorer.labs.experiment.tab import TABS
from explorer.labs.registry import EXPERIMENT_LABS
from explorer.labs.scene import Scene
from explorer.session.live import LiveScene
from explorer.views.page.commands import make_action
from explorer.views.widgets.basic import push_button, with_native_keys
from explorer.views.widgets.layouts import row


class TabStrip(QWidget):
    def __init__(self, live: LiveScene) -> None:
        super().__init__()
        self._live = live
        self._buttons: dict[str, QPushButton] = {}
        tabs = [(EXPERIMENT_TAB, "Experiment", "What happens to this learner here?")]
        tabs += [(tab.id, tab.title, tab.question) for tab in TABS.values()]
        for number, (name, title, question) in enumerate(tabs, start=1):
            tip = with_native_keys(f"{question} (Alt+{number})")
            button = self._buttons[name] = push_button(title, tip, "tab")
            button.setCheckable(True)
            # A button's own shortcut acts a moment late, when another lab may be on show.
            choose = make_action(self, title, f"Alt+{number}", "", partial(self._choose, name))
            button.addAction(choose)
            button.clicked.connect(choose.trigger)
        row(*self._buttons.values(), on=self, flush=True).setSpacing(0)

    def show_scene(self, scene: Scene) -> None:
        lab = EXPERIMENT_LABS.get(scene.lab)
        self.setVisible(lab is not None)
        for name, button in self._buttons.items():
            button.setVisible(lab is None or name in (EXPERIMENT_TAB, *lab.tabs))
            button.setChecked(scene.tab == name)

    def _choose(self, tab: str) -> None:
        live, comes = self._live, self._live.scene.tab != tab
        live.edit(partial(edits.set_tab, tab=tab))
        # A scene of a file or a lecture names its settings. Undo takes back this edit alone.
        if comes and not live.workspace.attached:
            live.edit(EXPERIMENT_LABS[live.scene.lab].on_coming_to_tab)

"""The labs that have controls of their own."""

from explorer.labs.inspector.scene import InspectorScene
from explorer.labs.minimax.scene import MinimaxScene
from explorer.labs.scene import Scene
from explorer.labs.shattering.scene import ShatterScene
from explorer.session.live import LiveScene
from explorer.views.controls.classes import InspectorControls, ShatterControls
from explorer.views.controls.minimax import MinimaxControls
from explorer.views.controls.toolset import Toolset
from explorer.views.page.commands import Commands


def own_toolset(scene: Scene, live: LiveScene, commands: Commands) -> Toolset | None:
    match scene:
        case ShatterScene():
            return ShatterControls(live, commands.load_table)
        case InspectorScene():
            return InspectorControls(live, commands.load_table, commands.edit_tables)
        case MinimaxScene():
            return MinimaxControls(live, commands.load_table)
    return None

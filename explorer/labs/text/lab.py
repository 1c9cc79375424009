"""The lab of a scene that is words alone. All that it shows is in the scene's script."""

from dataclasses import dataclass
from typing import ClassVar

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.scene import Scene
from explorer.worker.jobs import Results


@dataclass(frozen=True)
class TextScene(Scene):
    lab: ClassVar[str] = "text"


class TextLab(Lab[TextScene]):
    def opening_scene(self) -> TextScene:
        return TextScene()

    def compose(self, scene: TextScene, results: Results) -> Frame:
        return Frame.of(scene, (), "", ())


LAB = TextLab(
    id=TextScene.lab,
    manual="writing.md",
    title="Text",
    question="",
    statement=Statement("", "", "", ""),
    listed=False,
)

"""The Fundamental theorem lab."""

from explorer.labs.fundamental.scene import FundamentalScene
from explorer.labs.lab import Frame, Lab, Statement
from explorer.worker.jobs import Job, Results


class FundamentalLab(Lab[FundamentalScene]):
    def opening_scene(self) -> FundamentalScene:
        return FundamentalScene()

    def jobs(self, scene: FundamentalScene) -> list[Job[object]]:
        return []

    def compose(self, scene: FundamentalScene, results: Results) -> Frame:
        return Frame.of(scene, (), "", [])


LAB = FundamentalLab(
    id=FundamentalScene.lab,
    group="The whole picture",
    title="Fundamental theorem",
    question="",
    statement=Statement("", "x", "", ""),
)

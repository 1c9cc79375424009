"""The Rates lab."""

from explorer.labs.lab import Frame, Lab, Statement
from explorer.labs.rates.scene import RatesScene
from explorer.worker.jobs import Job, Results


class RatesLab(Lab[RatesScene]):
    def opening_scene(self) -> RatesScene:
        return RatesScene()

    def jobs(self, scene: RatesScene) -> list[Job[object]]:
        return []

    def compose(self, scene: RatesScene, results: Results) -> Frame:
        return Frame.of(scene, (), "", [])


LAB = RatesLab(
    id=RatesScene.lab,
    group="The whole picture",
    title="Rates",
    question="",
    statement=Statement("", "x", "", ""),
)

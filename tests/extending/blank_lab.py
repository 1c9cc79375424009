"""A lab with one number and one panel."""

from dataclasses import dataclass, replace
from typing import ClassVar

from explorer.labs.base import Frame, Lab, Statement
from explorer.labs.controls import Number
from explorer.labs.pictures.gauges import Gauge, Gauges
from explorer.labs.scene import Scene
from explorer.models.parameters import Parameter

POINTS = Parameter("n", "Points n", "How many points there are.", low=0, high=10, whole=True)


@dataclass(frozen=True)
class CountingScene(Scene):
    lab: ClassVar[str] = "counting"
    n: int = 3

    def __post_init__(self):
        POINTS.read(self.n)


class CountingLab(Lab[CountingScene]):
    def opening_scene(self):
        return CountingScene()

    def controls(self, scene):
        return (Number(POINTS, scene.n, lambda scene, n: replace(scene, n=POINTS.read_whole(n))),)

    def compose(self, scene, results):
        count = 2**scene.n
        bar = Gauge("Labelings", str(count), count, count / 2**10)
        return Frame.of(scene, (Gauges(title="Count", gauges=(bar,)),), f"There are {count}.", [])


LAB = CountingLab(
    id=CountingScene.lab,
    title="Counting",
    question="In how many ways can n points be labelled?",
    statement=Statement("They number", "2^n", "2 to the n", "Counting"),
)

"""The Adversary tab."""

from explorer.labs.lab import Frame
from explorer.labs.tab import Tab

TAB = Tab(
    "adversary",
    "Adversary",
    "Could another learner do better?",
    lambda scene: [],
    lambda scene, results: Frame.of(scene, (), "", []),
    lambda scene: (),
)

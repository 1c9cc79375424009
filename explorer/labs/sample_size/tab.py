"""The Sample size tab."""

from explorer.labs.lab import Frame
from explorer.labs.tab import Tab

TAB = Tab(
    "sample-size",
    "Sample size",
    "How many examples does it take?",
    lambda scene: [],
    lambda scene, results: Frame.of(scene, (), "", []),
    lambda scene: (),
)

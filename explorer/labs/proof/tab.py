"""The Proof tab."""

from explorer.labs.lab import Frame
from explorer.labs.tab import Tab

TAB = Tab(
    "proof",
    "Proof",
    "Where does the bound come from?",
    lambda scene: [],
    lambda scene, results: Frame.of(scene, (), "", []),
    lambda scene: (),
)

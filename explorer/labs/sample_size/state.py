"""What the user has chosen in the Sample size tab. It is saved with the scene."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SampleSizeState:
    pass

"""What the user has chosen in the Adversary tab. It is saved with the scene."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AdversaryState:
    pass

"""What the user has chosen in the Proof tab. It is saved with the scene."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProofState:
    pass

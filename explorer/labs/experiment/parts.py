"""What a construction's lab can add to the parts that all of them share."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.labs.controls import Number
from explorer.labs.experiment.scene import ExperimentScene
from explorer.labs.pictures.picture import Alphabet


@dataclass(frozen=True)
class Preset:
    """A button that loads something worth seeing."""

    panel: int
    label: str
    tip: str
    edit: Callable[[ExperimentScene], ExperimentScene]
    is_on: Callable[[ExperimentScene], bool] | None = None
    """Given if it is a switch."""

    def checked(self, scene: ExperimentScene) -> bool | None:
        return self.is_on(scene) if self.is_on else None


@dataclass(frozen=True)
class Dial:
    """One slider that moves several parameters together, in place of their own sliders."""

    moves: tuple[str, ...]
    control: Callable[[ExperimentScene], Number]


@dataclass(frozen=True)
class SignTerms:
    """What the Adversary tab and its game call the hidden signs. The defaults suit points."""

    meaning: str = "each point's likelier label"
    task: str = (
        "A distribution is drawn in secret. From its sample, guess each point's likelier label."
    )
    """Where points hide, {} stands for how many the player picks."""
    letter: str = "z"
    evidence: str = "The sample"
    chance: str = "P(+ | sample)"
    truth: str = "Truth"
    alphabet: Alphabet = Alphabet.SIGNS
    choices: tuple[str, str] = ("+", "−")

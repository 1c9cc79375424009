"""What the user has chosen in the Adversary tab. It is saved with the scene."""

from dataclasses import dataclass

from explorer.models.adversary.game import MOST_GUESSES
from explorer.models.adversary.game import UNDECIDED as UNDECIDED
from explorer.models.errors import InputError, check_choice, quoted
from explorer.models.outcome import Measure

MOST_ROUNDS = 500
_LAST_ROUND = 10**9


@dataclass(frozen=True)
class AdversaryState:
    measure: str = Measure.MEAN.value
    distribution_first: bool = False
    playing: bool = False
    game_settings: str = ""
    """What the guess and the scores belong to. Under other settings the game starts afresh."""
    rounds_dealt: int = 0
    """How many have been revealed. It never goes back, so no known truth is dealt again."""
    guess: str = ""
    revealed: bool = False
    your_steps: tuple[int, ...] = ()
    """The excess error of each round so far."""
    posterior_steps: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        check_choice("measure", self.measure, Measure)
        if len(self.guess) > MOST_GUESSES or set(self.guess) - {"+", "-", UNDECIDED}:
            raise InputError(
                f"The guess cannot be {quoted(self.guess)}. "
                f"It must be up to {MOST_GUESSES} of +, - and {UNDECIDED}."
            )
        rounds, scores = len(self.your_steps), (*self.your_steps, *self.posterior_steps)
        if len(self.posterior_steps) != rounds or rounds > MOST_ROUNDS:
            raise InputError(f"Both players need one score a round, for up to {MOST_ROUNDS}.")
        if any(abs(steps) >= 2**63 for steps in scores):
            raise InputError("A score is too large to be an excess error.")
        if not rounds <= self.rounds_dealt <= _LAST_ROUND:
            raise InputError(
                f"rounds_dealt cannot be {quoted(self.rounds_dealt)}. "
                f"It must be from {rounds} to {_LAST_ROUND:,}."
            )
        if self.revealed and (not rounds or not self.guess or UNDECIDED in self.guess):
            raise InputError("A round cannot be revealed before it is guessed and scored.")

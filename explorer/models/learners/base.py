"""What every learner provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from explorer.models.arrays import Floats
from explorer.models.coin_family import CoinFamily
from explorer.models.construction import Construction
from explorer.models.declarations import Declaration
from explorer.models.samples import Classifiers, Samples
from explorer.models.setting import Setting


@dataclass(frozen=True)
class Learner(ABC):
    id: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    is_slow: ClassVar[bool] = False
    """Whether each run costs it a call, so that it should be given only the runs that count."""

    @property
    def name(self) -> str:
        """The id, with any argument filled in: what a user would type to get this learner."""
        return self.id

    @abstractmethod
    def learn(self, samples: Samples, setting: Setting, coins: Floats) -> Classifiers:
        """One classifier a run. `coins` is all its randomness: a uniform number a site and run."""

    def declare(self, setting: Setting) -> Declaration | None:
        """How it decides here, if that gives an exact law."""
        return None

    def objection(self, setting: Setting) -> str | None:
        """Why it does not apply here, if it does not."""
        return None

    def remark(self, construction: Construction) -> str | None:
        """What a user should know about this learner on this construction."""
        return None

    def own_ties(self, construction: Construction) -> str | None:
        """A few words on its ties, where it breaks them by a habit and not by the tie rule."""
        return None

    @abstractmethod
    def is_proper(self, construction: Construction) -> bool:
        """Whether its output is always in the class."""

    def excess_range(self, construction: Construction) -> tuple[int, int]:
        """The least and the greatest excess error that it can have, in steps."""
        return construction.excess_range

    def fitted_to(self, construction: Construction) -> "Learner":
        """The nearest thing to this learner once the construction has changed size."""
        return self


def coin_family(setting: Setting) -> CoinFamily:
    """The construction of a learner that has objected to every other kind."""
    assert isinstance(setting.construction, CoinFamily)
    return setting.construction

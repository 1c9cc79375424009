"""The scene of the Rates lab."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class RatesScene:
    lab: ClassVar[str] = "rates"

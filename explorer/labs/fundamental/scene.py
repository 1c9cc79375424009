"""The scene of the Fundamental theorem lab."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class FundamentalScene:
    lab: ClassVar[str] = "fundamental"

"""What all pictures have in common."""

from dataclasses import dataclass

MOST_COLUMNS = 16
"""Beyond this many points, panels magnify a few or sum up all."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Picture:
    title: str
    caption: str
    corner: str = ""
    """A few words beside the title."""

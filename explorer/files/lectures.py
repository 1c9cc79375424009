"""The lectures that ship with the app."""

from explorer.labs.scene import Session

LECTURES: dict[str, str] = {}
"""Their titles, by id."""


def open_lecture(name: str) -> Session:
    raise KeyError(name)

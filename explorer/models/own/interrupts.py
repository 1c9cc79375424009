"""Give up on a learner in the middle of a call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_checkpoints: ContextVar[tuple[Callable[[], object], ...]] = ContextVar("checkpoints", default=())


@contextmanager
def interruptible(checkpoint: Callable[[], object]) -> Iterator[None]:
    """While this thread waits for a learner, it calls `checkpoint` often, which may raise."""
    token = _checkpoints.set((*_checkpoints.get(), checkpoint))
    try:
        yield
    finally:
        _checkpoints.reset(token)


def poll() -> None:
    for checkpoint in _checkpoints.get():
        checkpoint()

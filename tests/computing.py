"""One store of finished jobs for a whole run, since many tests look at the same scenes.

It is a folder, so that the workers share it. conftest.py puts it behind `compute_now`.
"""

import hashlib
import pickle
import time
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import FunctionType
from uuid import uuid4

import numpy as np

from explorer.models.own.learner import OwnLearner
from explorer.worker import jobs

_WORTH_KEEPING_SECONDS = 0.05


class _NotRepeatable(Exception):
    pass


def _contents(thing):
    """All that a job's result depends on, written the same way in every process."""
    if thing is None or isinstance(thing, str | int | float | Fraction | Enum | range):
        return repr(thing)
    if isinstance(thing, tuple):
        return [_contents(each) for each in thing]
    if isinstance(thing, np.ndarray) and not thing.dtype.hasobject:
        return thing.dtype.str, thing.shape, hashlib.sha256(thing.tobytes()).hexdigest()
    if isinstance(thing, FunctionType) and "<" not in thing.__qualname__:
        return thing.__module__, thing.__qualname__
    if is_dataclass(thing) and not isinstance(thing, type | OwnLearner):
        values = (getattr(thing, each.name) for each in fields(thing))
        return repr(type(thing)), *map(_contents, values)
    raise _NotRepeatable


class Store:
    def __init__(self, compute):
        self._compute, self.folder = compute, None

    def __call__(self, job, monitor=None):
        try:
            name = self.folder and hashlib.sha256(repr(_contents(job)).encode()).hexdigest()
        except _NotRepeatable:
            name = None
        if not name:
            return self._compute(job, monitor)
        path, began = self.folder / name, time.monotonic()
        if path.exists():
            return pickle.loads(path.read_bytes())
        result = self._compute(job, monitor)
        if time.monotonic() > began + _WORTH_KEEPING_SECONDS:
            # A result that cannot be pickled is computed again.
            with suppress(pickle.PicklingError, AttributeError, TypeError, OSError):
                (draft := path.with_name(uuid4().hex)).write_bytes(pickle.dumps(result))
                draft.replace(path)
        return result


store = Store(jobs.compute_now)
computed = cache(store)

"""Import quickly."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import LazyLoader, find_spec, module_from_spec

_UNUSED_PARTS_OF_NUMPY = ("f2py", "testing")


@contextmanager
def loading() -> Iterator[None]:
    """Without the cycle collector, which would scan what has loaded again and again."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if collecting:
            gc.enable()


def put_off_parts_of_numpy() -> None:
    """SciPy touches every name in NumPy, which would load these for nothing."""
    import numpy as np

    for part in _UNUSED_PARTS_OF_NUMPY:
        name = f"numpy.{part}"
        if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            module = sys.modules[name] = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(np, part, module)

"""PAC Explorer: see why learning needs as many examples as it does."""

import importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_HOMES = {
    "api.sweeping": ("sweep",),
    "models.errors": ("InputError", "LearnerFault", "NoExactLaw"),
    "models.own.authoring": ("Sample", "Setting", "from_sklearn", "learner"),
    "models.own.contract": ("check_learner",),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(importlib.import_module(f"explorer.{home}"), name)
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")

"""PAC Explorer: see why learning needs as many examples as it does.

>>> import explorer
>>> round(explorer.exact("assouad", d=8, epsilon="1/10", m=32).failure, 3)
0.232

The names here are public, with the command line and the session file. The subpackages are internal.
"""

import importlib as _importlib
from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "AdversaryResult",
    "Catalogue",
    "CheckResult",
    "ComplexityResult",
    "Construction",
    "ExactResult",
    "ExportResult",
    "HypothesisClass",
    "InputError",
    "InspectionResult",
    "Learner",
    "LearnerCheckResult",
    "LearnerFault",
    "NoExactLaw",
    "ProofResult",
    "RatesResult",
    "Sample",
    "Setting",
    "ShatterResult",
    "SimulationResult",
    "SweepResult",
    "adversary",
    "catalogue",
    "check",
    "check_learner",
    "complexity",
    "exact",
    "example",
    "export",
    "from_sklearn",
    "inspect",
    "learner",
    "proof",
    "rates",
    "shatter",
    "simulate",
    "sweep",
]

if TYPE_CHECKING:
    from explorer.api.checking import CheckResult, check
    from explorer.api.computing import ExactResult, exact
    from explorer.api.contesting import AdversaryResult, adversary
    from explorer.api.debugging import example
    from explorer.api.exporting import ExportResult, export
    from explorer.api.fitting import RatesResult, rates
    from explorer.api.inspecting import InspectionResult, inspect
    from explorer.api.listing import Catalogue, catalogue
    from explorer.api.objects import Construction, HypothesisClass, Learner
    from explorer.api.proving import ProofResult, proof
    from explorer.api.sample_size import ComplexityResult, complexity
    from explorer.api.shattering import ShatterResult, shatter
    from explorer.api.simulating import SimulationResult, simulate
    from explorer.api.sweeping import SweepResult, sweep
    from explorer.api.vetting import check_learner
    from explorer.models.errors import InputError, LearnerFault, NoExactLaw
    from explorer.models.own.authoring import Sample, Setting, from_sklearn, learner
    from explorer.models.own.contract import LearnerCheckResult
else:
    # Each name loads when it is first used: the window and every learner's process import this.
    _HOMES = {
        "api.checking": ("CheckResult", "check"),
        "api.computing": ("ExactResult", "exact"),
        "api.contesting": ("AdversaryResult", "adversary"),
        "api.debugging": ("example",),
        "api.exporting": ("ExportResult", "export"),
        "api.fitting": ("RatesResult", "rates"),
        "api.inspecting": ("InspectionResult", "inspect"),
        "api.listing": ("Catalogue", "catalogue"),
        "api.objects": ("Construction", "HypothesisClass", "Learner"),
        "api.proving": ("ProofResult", "proof"),
        "api.sample_size": ("ComplexityResult", "complexity"),
        "api.shattering": ("ShatterResult", "shatter"),
        "api.simulating": ("SimulationResult", "simulate"),
        "api.sweeping": ("SweepResult", "sweep"),
        "api.vetting": ("check_learner",),
        "models.errors": ("InputError", "LearnerFault", "NoExactLaw"),
        "models.own.authoring": ("Sample", "Setting", "from_sklearn", "learner"),
        "models.own.contract": ("LearnerCheckResult",),
    }

    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"explorer.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]

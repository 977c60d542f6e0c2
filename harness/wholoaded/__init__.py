"""Which loader defined this class, from which jar, and why? Asked of the real runtime.

The names here are the public API. What a new kind of runtime needs is in `wholoaded.spi`.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wholoaded.api import App, Runtime
    from wholoaded.commands import check, diff, explain, fix, scan, which
    from wholoaded.families.setup import Bundle, Executable, Loader, Plugin, Setup, Webapp
    from wholoaded.model.cases import CaseInfo, Level
    from wholoaded.model.changes import Change, ChangeKind, Judged, Meets
    from wholoaded.model.errors import InputError, RunError, StepError, WholoadedError
    from wholoaded.model.findings import BaselineStatus, Finding, FindingKind, Severity
    from wholoaded.model.fixes import Fix
    from wholoaded.model.logs import Explained, Verdict
    from wholoaded.model.observation import Explanation, Look, Member, Observation, Shadowed, Thrown
    from wholoaded.model.options import Options
    from wholoaded.model.problems import Culprit, Location, Problem
    from wholoaded.model.results import CaseResult, Outcome, Result, StepResult
    from wholoaded.model.runtime import LaunchProfile, RuntimeInfo
    from wholoaded.model.setup import Jar
    from wholoaded.model.waivers import Waiver

__all__ = [
    "App",
    "BaselineStatus",
    "Bundle",
    "CaseInfo",
    "CaseResult",
    "Change",
    "ChangeKind",
    "Culprit",
    "Executable",
    "Explained",
    "Explanation",
    "Finding",
    "FindingKind",
    "Fix",
    "InputError",
    "Jar",
    "Judged",
    "LaunchProfile",
    "Level",
    "Loader",
    "Location",
    "Look",
    "Meets",
    "Member",
    "Observation",
    "Options",
    "Outcome",
    "Plugin",
    "Problem",
    "Result",
    "RunError",
    "Runtime",
    "RuntimeInfo",
    "Setup",
    "Severity",
    "Shadowed",
    "StepError",
    "StepResult",
    "Thrown",
    "Verdict",
    "Waiver",
    "Webapp",
    "WholoadedError",
    "check",
    "diff",
    "explain",
    "fix",
    "scan",
    "which",
]
#: The modules that define them, quickest to import first.
_MODULES = (
    "model.errors",
    "model.observation",
    "model.runtime",
    "model.waivers",
    "model.options",
    "model.fixes",
    "model.logs",
    "model.setup",
    "model.cases",
    "model.changes",
    "model.findings",
    "model.problems",
    "model.results",
    "families.setup",
    "api",
    "commands",
)

if not TYPE_CHECKING:  # So that a type checker still reports a misspelt name.

    def __getattr__(name: str) -> object:
        """Imports a name on first use, since pytest imports this package at every start."""
        if name in __all__:
            for module_name in _MODULES:
                module = importlib.import_module(f"{__name__}.{module_name}")
                if hasattr(module, name):
                    return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

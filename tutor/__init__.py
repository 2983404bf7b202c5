"""Worked decision-tree solutions with exact arithmetic.

Only the names in `__all__` are public. The modules of this package may change in any release.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tutor.messages import TutorError

if TYPE_CHECKING:
    from tutor.api.check import Check, check
    from tutor.api.draw import draw
    from tutor.api.exam import Exam, exam
    from tutor.api.explain import explain
    from tutor.api.grade import grade
    from tutor.api.logic import logic
    from tutor.api.solution import Solution, solve

__all__ = ["Check", "Exam", "Solution", "TutorError", "check", "draw", "exam", "explain", "grade", "logic", "solve"]


def __getattr__(name: str) -> object:
    # On first use, so that `tree-tutor --help` need not wait for sympy.
    if name in __all__:
        return getattr(import_module(f"tutor.api.{'solution' if name == 'solve' else name.lower()}"), name)
    raise AttributeError(f"module 'tutor' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

"""How a run reports to whoever started it: the terminal, a page, or nobody."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tutor.assignment import Assignment
from tutor.calculator.tree.grow import Progress
from tutor.table import GUESSED_ROLES, describe


class Listener(NamedTuple):
    notify: Callable[[Iterable[str]], None]
    progress: Progress
    lang: str = "en"
    """The reader's. It is also that of a page whose table has no words."""

    def read(self, assignment: Assignment) -> None:
        """The summary says what some notices would."""
        others = (notice for notice in assignment.notices if getattr(notice, "key", "") not in GUESSED_ROLES)
        self.notify([describe(assignment.dataset), *others])


SILENT = Listener(lambda notices: None, lambda task, share: None)

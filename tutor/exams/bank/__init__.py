"""The bank of concept questions: the built-in ones in topics/, and any of the teacher's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from tutor.calculator.working import Working
from tutor.exams.bank.figures import drawn_figures
from tutor.exams.paper.blueprint import Request

TOPICS = ("entropy", "gain", "gini", "cut-points", "missing-values", "overfitting", "pruning", "ensembles")
_SLOT = re.compile(r"\{\{(\w+)\}\}")


@dataclass(frozen=True, eq=False)
class BankQuestion:
    topic: str
    request: Request
    """As it would stand in exam.toml."""
    figures: str | None = None
    """The function in figures.py that draws the numbers for its {{slots}}."""
    told_by: frozenset[str] = frozenset()
    """It is kept off a paper that prints one of these conventions."""

    def filled(self, draw: Random) -> Request:
        if not self.figures:
            return self.request
        slots = drawn_figures(self.figures, draw)

        def fill(text: str) -> str:
            return _SLOT.sub(lambda slot: slots[slot[1]], text)

        lists = {name: list(map(fill, self.request.texts(name))) for name in ("options", "reasons")}
        return replace(self.request, text=fill(self.request.wording), own={**self.request.own, **lists})


def topic_file(topic: str) -> Path:
    return Path(__file__).with_name("topics") / f"{topic}.toml"


def conventions(working: Working) -> Iterator[str]:
    """What a paper on this table may tell its students, by the names that `told-by` uses."""
    settings, features = working.settings, working.dataset.features
    yield from (settings.criterion, settings.splits, settings.prune)
    holds: Mapping[str, object] = {
        "numeric": any(column.numeric for column in features),
        "missing": any(column.has_missing for column in features),
        "boost": settings.boost,
        "forest": working.ensemble and not settings.boost,
    }
    yield from (name for name, held in holds.items() if held)


def in_turn(questions: Sequence[BankQuestion], seed: str, variant: int) -> list[BankQuestion]:
    """The order in which a variant takes them.

    Neighbours start half of the list apart. Choices come first, so that each variant gets the same kinds.
    """
    ordered: list[BankQuestion] = []
    for kind in "choice", "true-false", "blank":
        same = [question for question in questions if question.request.asks == kind]
        Random(f"{seed}/{kind}").shuffle(same)
        start = (variant % 2 * (len(same) // 2) + variant // 2) % (len(same) or 1)
        ordered += same[start:] + same[:start]
    return ordered

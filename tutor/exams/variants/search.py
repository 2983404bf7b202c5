"""Searching for fair variants of like difficulty. Each depends only on the seed and on those before it."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from random import Random

from tutor.calculator.settings import Settings
from tutor.calculator.tree.grow import Progress
from tutor.calculator.working import Working
from tutor.dataset import Dataset
from tutor.exams.paper.exercise import Exercise
from tutor.exams.variants.fairness import flaws
from tutor.messages import Message, TutorError, refusal

MAX_VARIANTS = 999
MAX_ROWS = 60
MAX_FEATURES = 20
_USUAL_ROWS = 14
_FEW_ROWS = 8
"""For a table of four rows or fewer, which allows too few variants of its own size."""
_TRIES = 2500
FUSSY_TRIES = 300
"""For this long, a variant must differ from its neighbour in root impurity and in winning feature."""


@dataclass(frozen=True)
class Shape:
    depth: int
    splits: int
    candidates: int

    @staticmethod
    def of(working: Working) -> "Shape":
        return Shape(
            1 + max((node.depth for node in working.first_tree.worked), default=-1),
            len(working.first_tree.worked),
            working.first_tree.candidate_count,
        )

    def is_like(self, other: "Shape") -> bool:
        close = abs(self.candidates - other.candidates) <= max(1, other.candidates // 8)
        return close and (self.depth, self.splits) == (other.depth, other.splits)


class NoneFairError(TutorError):
    """These columns do not allow the paper that is wanted."""


class Examiner(ABC):
    """Draws tables, and sets papers on them. It gets a copy of the random stream for picking questions."""

    def __init__(self, like: Dataset, settings: Settings, rows: int | None) -> None:
        self.like, self.settings = like, settings
        self.rows = rows or (_USUAL_ROWS if len(like) > 20 else len(like) if len(like) > 4 else _FEW_ROWS)

    @abstractmethod
    def table(self, number: int, attempt: int, random: Random) -> Working | None:
        """One try at a variant's table. The pilot's number is 0."""

    @abstractmethod
    def pilot(self, fair: Iterator[Working], random: Random) -> list[Working]:
        """Some of the fair tables that allow the paper, to learn what is usual. Raises NoneFairError."""

    @abstractmethod
    def paper(self, id: str, working: Working, random: Random) -> Exercise | None: ...

    @abstractmethod
    def last_resort(self) -> Exercise | None:
        """A fair paper that was passed over in the hope of a better."""

    def none_fair(self) -> NoneFairError:
        return NoneFairError(Message("paper.none_fair", table=self.like.name, rows=self.rows))


def numbered(count: int) -> list[str]:
    if not 1 <= count <= MAX_VARIANTS:
        raise refusal("paper.variants", most=MAX_VARIANTS)
    return [f"{number:02d}" for number in range(1, count + 1)]


def variants(examiner: Examiner, ids: Sequence[str], seed: str, progress: Progress | None = None) -> list[Exercise]:
    _check(examiner.like, examiner.rows)
    search = _VariantSearch(examiner)
    shape = search.commonest_shape(Random(f"{seed}/pilot"))
    papers: list[Exercise] = []
    for number, id in enumerate(ids, start=1):
        paper = search.find(id, number, shape, papers[-1] if papers else None, Random(f"{seed}/{number}"))
        if paper is None:
            raise refusal("paper.too_few", table=examiner.like.name, n=len(papers), rows=examiner.rows)
        papers.append(paper)
        if progress:
            progress(Message("paper.drawing"), number / len(ids))
    return papers


def _check(like: Dataset, rows: int) -> None:
    classes = len(like.target.categories)
    if len(like.target.distinct) < 2:
        raise refusal("paper.one_class", table=like.name)
    if not classes + 3 <= rows <= MAX_ROWS:
        raise refusal("paper.rows", least=classes + 3, most=MAX_ROWS, n=classes)
    if math.prod(len(column.distinct) for column in like.features) < 3:
        raise refusal("paper.one_split", table=like.name)
    if len(like.features) > MAX_FEATURES:
        raise refusal("paper.features", table=like.name, n=len(like.features), most=MAX_FEATURES)


class _VariantSearch:
    def __init__(self, examiner: Examiner) -> None:
        self.examiner = examiner
        self.used: set[object] = set()

    def _trees(self, number: int, random: Random) -> Iterator[tuple[int, Working]]:
        examiner = self.examiner
        # Larger tables take longer each, and a refusal should still come quickly.
        tries = min(_TRIES, 300_000 // (examiner.rows * len(examiner.like.features)))
        for attempt in range(tries):
            working = examiner.table(number, attempt, random)
            if working and working.first_tree.root.children:
                yield attempt, working

    def commonest_shape(self, random: Random) -> Shape:
        depth = 1 if self.examiner.settings.max_depth == 1 else 2
        fair = (
            working
            for _, working in self._trees(0, random)
            if Shape.of(working).depth >= depth and not any(flaws(working.first_tree.worked_root))
        )
        shapes = list(map(Shape.of, self.examiner.pilot(fair, random)))
        return max(shapes, key=lambda shape: sum(other.is_like(shape) for other in shapes))

    def find(self, id: str, number: int, shape: Shape, neighbour: Exercise | None, random: Random) -> Exercise | None:
        for attempt, working in self._trees(number, random):
            if not Shape.of(working).is_like(shape):
                continue
            if neighbour and attempt < FUSSY_TRIES and _same_at_root(working, neighbour.working):
                continue
            if _rows(working.dataset) in self.used or any(flaws(working.first_tree.worked_root)):
                continue
            if paper := self.examiner.paper(id, working, copy(random)):
                break
        else:
            paper = self.examiner.last_resort()
        if paper:
            self.used.add(_rows(paper.working.dataset))
        return paper


def _rows(dataset: Dataset) -> object:
    """In no order."""
    return frozenset(Counter(zip(*(c.values for c in (*dataset.features, dataset.target)), strict=True)).items())


def _same_at_root(a: Working, b: Working) -> bool:
    assert a.first_tree.root.chosen and b.first_tree.root.chosen
    name = (lambda split: split.feature) if len(a.dataset.features) > 1 else str
    same_winner = not a.first_tree.grown.given and name(a.first_tree.root.chosen.split) == name(
        b.first_tree.root.chosen.split
    )
    return same_winner or sorted(a.first_tree.root.sample.tally) == sorted(b.first_tree.root.sample.tally)

"""The files of an exam folder, by their names within it."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

from tutor.calculator.tree.grow import Progress
from tutor.exams.paper.paper import Paper
from tutor.messages import Message
from tutor.pages.exam import ExamPages
from tutor.pages.formats import FORMATS, file_name
from tutor.pages.solution import Pages
from tutor.writers.batch import Batch
from tutor.writers.sheets import table_csv

T = TypeVar("T")
_MOST_KEPT = 60
"""So many variants' pages are kept for the next format. They take half a megabyte each."""


def table_name(id: str) -> str:
    return f"tables/{id}.csv"


def exam_files(
    papers: list[Paper],
    set_out: Callable[[Paper], ExamPages],
    formats: Sequence[str],
    font: str | None,
    progress: Progress,
) -> Iterator[tuple[str, bytes]]:
    """One at a time, so that a large exam is never in memory whole."""
    yield from ((table_name(paper.id), table_csv(paper.working.dataset)) for paper in papers)
    for paper in papers:
        yield from ((table_name(f"{paper.id}.{name}"), table_csv(rows)) for name, rows in paper.other_tables.items())
    variants = _OnDemand(len(papers), lru_cache(_MOST_KEPT)(lambda place: set_out(papers[place])))
    for name in formats:
        format, writing = FORMATS[name], partial(progress, Message("progress.writing", format=name))
        if format.takes == "variants":
            yield from format.write(variants).items()
        elif format.takes != "documents":  # it holds the answers, so only keys have it
            for v in variants:
                pages = Pages(v.paper.working, v.templates, v.wording.lang, style=v.style)
                yield file_name(f"keys/{v.paper.id}", name), pages.file(name, font)
        else:
            for kind, documents in (
                ("papers", _OnDemand(len(papers), lambda place: variants[place].question_paper)),
                ("keys", _OnDemand(len(papers), lambda place: variants[place].key)),
            ):
                batch = Batch(documents, font, bound=[paper.id for paper in papers], progress=writing)
                names = [file_name(stem, name) for stem in (*(f"{kind}/{paper.id}" for paper in papers), kind)]
                yield from zip(names, format.write(batch), strict=True)


class _OnDemand(Sequence[T]):
    """Each item is made when it is asked for."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self._places, self._make = range(length), make

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, place: Any) -> Any:
        return self._make(self._places[place])

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self._places)

"""The files of an exam folder, by their names within it."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeVar

from tutor.calculator.tree.grow import Progress
from tutor.exams.marking.sheets.students import page_names
from tutor.exams.paper.paper import Paper
from tutor.messages import Message
from tutor.pages.formats import FORMATS, file_name
from tutor.pages.papers.answer_sheet import Dealt
from tutor.pages.papers.variant import ExamPages
from tutor.pages.solution import Pages
from tutor.writers.batch import Batch
from tutor.writers.sheets import table_csv

T = TypeVar("T")
_MOST_KEPT = 60
"""So many variants' pages are kept for the next format. They take half a megabyte each."""


def table_names(paper: Paper) -> tuple[str | None, ...]:
    """By section. The first table has the variant's name, and each later one its section's number too."""
    numbers = [n for n, section in enumerate(paper.sections, start=1) if section.working and not section.counted]
    names = {n: f"tables/{paper.id}{f'-{n}' * (n != numbers[0])}.csv" for n in numbers}
    return tuple(map(names.get, range(1, len(paper.sections) + 1)))


def _tables(paper: Paper) -> Iterator[tuple[str, bytes]]:
    for name, section in zip(table_names(paper), paper.sections, strict=True):
        if name and section.exercise:
            yield name, table_csv(section.exercise.working.dataset)
            for kind, rows in section.exercise.other_tables.items():
                yield f"{name.removesuffix('.csv')}.{kind}.csv", table_csv(rows)


def exam_files(
    papers: list[Paper],
    set_out: Callable[[Paper], ExamPages],
    dealt: Dealt,
    formats: Sequence[str],
    font: str | None,
    progress: Progress,
) -> Iterator[tuple[str, bytes]]:
    """One at a time, so that a large exam is never in memory whole. With a class list, the bound papers are named."""
    yield from (file for paper in papers for file in _tables(paper))
    variants = _OnDemand(len(papers), lru_cache(_MOST_KEPT)(lambda place: set_out(papers[place])))
    places = {paper.id: place for place, paper in enumerate(papers)}
    named = _OnDemand(len(dealt), lambda n: variants[places[dealt[n][1]]].named_paper(dealt[n][0]))
    for name in formats:
        format, writing = FORMATS[name], partial(progress, Message("progress.writing", format=name))
        if format.takes == "variants":
            yield from format.write(variants).items()
        elif format.takes != "documents":  # it holds the answers, so only keys have it
            for v in variants:
                for table, own in zip(table_names(v.paper), v.tables, strict=True):
                    if table and own:
                        pages = Pages(own.working, v.templates, v.wording.lang, style=own.section.style)
                        yield file_name(f"keys/{Path(table).stem}", name), pages.file(name, font)
        else:
            for kind, documents in (
                ("papers", _OnDemand(len(papers), lambda place: variants[place].question_paper)),
                ("keys", _OnDemand(len(papers), lambda place: variants[place].key)),
            ):
                bound = [] if dealt and kind == "papers" else [paper.id for paper in papers]
                stems = [f"{kind}/{paper.id}" for paper in papers] + [kind] * bool(bound)
                batch = Batch(documents, font, bound=bound, progress=writing)
                yield from zip((file_name(stem, name) for stem in stems), format.write(batch), strict=True)
            if dealt:
                batch = Batch(named, font, bound=page_names([student for student, _ in dealt]), progress=writing)
                yield file_name("papers", name), deque(format.write(batch), maxlen=1).pop()
            batch = Batch(
                _OnDemand(len(papers), lambda place: variants[place].students_answers), font, progress=writing
            )
            yield from zip(
                (file_name(f"answers/{paper.id}", name) for paper in papers), format.write(batch), strict=True
            )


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

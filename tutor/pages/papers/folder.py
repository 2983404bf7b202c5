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
from tutor.pages.drawing import DrawingPages
from tutor.pages.formats import FORMATS, Saving, file_name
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
    saving: Saving,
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
                        yield file_name(f"keys/{Path(table).stem}", name), pages.output(name, saving).content
                for number, section in enumerate(v.paper.sections, start=1):
                    if tree := section.tree:
                        drawing = DrawingPages(tree.working, v.templates, v.wording.lang, tree=tree)
                        yield file_name(f"keys/{v.paper.id}-{number}", name), drawing.output(name, saving).content
        else:
            ids, is_named = [paper.id for paper in papers], bool(dealt) and not format.as_tasks
            batches = []
            for kind, part, bound in (
                ("papers", "tasks" if format.as_tasks else "question_paper", [] if is_named else ids),
                ("keys", "key", ids),
                ("answers", "students_answers", []),
            ):
                stems = [f"{kind}/{id}" for id in ids] + [kind] * bool(bound)
                documents = _OnDemand(len(ids), partial(_part, variants, part))
                batches.append(Batch(documents, saving.font, bound, writing, stems, saving.formulas))
            yield from _written(name, batches)
            if is_named:
                students = page_names([student for student, _ in dealt])
                batch = Batch(named, saving.font, students, writing, ["papers"] * (len(dealt) + 1), saving.formulas)
                yield file_name("papers", name), deque(format.write(batch), maxlen=1).pop()
                yield from batch.beside.items()


def _written(format: str, batches: Sequence[Batch]) -> Iterator[tuple[str, bytes]]:
    """Each file, and then those beside it that no earlier one has brought."""
    brought: set[str] = set()
    for batch in batches:
        for stem, content in zip(batch.stems, FORMATS[format].write(batch), strict=True):
            yield file_name(stem, format), content
            yield from ((path, data) for path, data in batch.beside.items() if path not in brought)
            brought.update(batch.beside)
            batch.beside.clear()


def _part(variants: Sequence[ExamPages], name: str, place: int) -> Any:
    return getattr(variants[place], name)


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

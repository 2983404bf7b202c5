"""The tables in an exam's folder, solved again."""

import csv
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import cast

from tutor.calculator.settings import resolve
from tutor.calculator.working import Working, work
from tutor.dataset import Column, Dataset, Rows, Weights
from tutor.exams.key import Key, Question, SectionKey, VariantKey
from tutor.messages import TutorError
from tutor.options import checked
from tutor.table.counts import are_decimal, weighed

Stored = Path | zipfile.Path
"""An exam's folder, or a file in it, on disk or in a zip."""
UNREADABLE = (OSError, zipfile.BadZipFile, ValueError, LookupError, ArithmeticError, csv.Error, TutorError)


class Tables:
    """Each is solved once, and only if it is wanted."""

    def __init__(self, folder: Stored, key: Key) -> None:
        self.folder, self.key = folder, key
        self._questions = {variant.id: (*variant.questions, *variant.by_hand) for variant in key.variants}
        """As they were set, since marks from paper merge them."""
        self._solved: dict[str, Working | None] = {}

    def working(self, variant: VariantKey, section: int) -> Working | None:
        """None if the section has no table, or it is gone, or is no longer the one that the key was worked from."""
        if not (table := variant.tables[section - 1]):
            return None
        if table not in self._solved:
            self._solved[table] = None
            questions = [q for q in self._questions[variant.id] if q.section == section]
            with suppress(*UNREADABLE):
                working = solved(self.folder / table, self.key.sections[section - 1], questions)
                self._solved[table] = working if _agrees(questions, working) else None
        return self._solved[table]

    @property
    def lost(self) -> list[str]:
        return [table for table, working in self._solved.items() if not working]


def solved(table: Stored, key: SectionKey, questions: Sequence[Question] = ()) -> Working:
    """Raises any of UNREADABLE."""
    settings = resolve(checked(key.settings))
    dataset = _read(table, key, settings.regression)
    folder = cast(Stored, table.parent)
    validation, test = (
        _read(path, key, settings.regression) if (path := folder / f"{table.stem}.{name}.csv").is_file() else None
        for name in ("validation", "test")
    )
    chooses = (settings.prune, settings.alpha) == ("cost-complexity", None) and any(q.of == "pruned" for q in questions)
    if (chooses or settings.prune in ("pre", "post") or (settings.curve and not settings.folds)) and not validation:
        raise LookupError(table)
    return work(
        dataset,
        settings,
        validation if settings.prunes or settings.curve else None,
        test or _to_predict(questions, dataset),
        given=key.given,
    )


def _read(table: Stored, key: SectionKey, regression: bool) -> Dataset:
    """Exactly as it was written, since the flags that read its source are not recorded."""
    with table.open("r", encoding="utf-8-sig", newline="") as file:
        columns = ([cell.strip() for cell in column] for column in zip(*csv.reader(file), strict=True))
        cells = {name: texts for name, *texts in columns}
    roles, target = key.columns, key.columns["target"]
    id = roles["id"] if roles["id"] in cells else None
    labels = cells.pop(id) if id is not None else [str(n) for n in range(1, len(next(iter(cells.values()), ())) + 1)]
    counts = {name: cells.pop(name) for name in roles.get("class_counts", [roles.get("weight")]) if name in cells}
    outcome = _column(target, regression, [] if "class_counts" in roles and counts else cells.pop(target))
    features = tuple(_column(name, name not in roles["categorical"], texts) for name, texts in cells.items())
    dataset = Dataset(table.stem, tuple(labels), id, features, outcome)
    if not counts:
        return dataset
    lines = [tuple(map(Fraction, line)) for line in zip(*counts.values(), strict=True)]
    decimal = all(map(are_decimal, counts.values()))
    return weighed(dataset, lines, Weights((), tuple(counts), tuple(labels), decimal))


def _column(name: str, numeric: bool, texts: Sequence[str]) -> Column:
    return Column(name, numeric, tuple((Fraction(text) if numeric else text) if text else None for text in texts))


def _to_predict(questions: Sequence[Question], dataset: Dataset) -> Rows | None:
    rows = [question.row for question in questions if question.row]
    labels = tuple(f"x{number}" for number in range(1, len(rows) + 1)) if rows[1:] else ("x",)
    features = (
        _column(c.name, c.numeric, ["" if row[c.name] == "?" else row[c.name] for row in rows])
        for c in dataset.features
    )
    return Rows("new", labels, None, tuple(features), None) if rows else None


def _agrees(questions: Sequence[Question], working: Working) -> bool:
    """By the class counts that the key keeps for its figures at the root."""
    root = working.first_tree.grown
    tallies = {str(candidate.split): candidate.tallies for candidate in root.candidates} | {None: (root.sample.tally,)}

    def unordered(counts: Sequence[Sequence[int]]) -> list[list[int]]:
        return sorted(sorted(filter(None, branch)) for branch in counts if any(branch))

    return all(
        unordered(question.counts) == unordered(tallies[question.candidate])
        for question in questions
        if question.counts
        and not question.at
        and len(question.rows) == len(root.rows)
        and question.candidate in tallies
    )

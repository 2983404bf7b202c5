"""Where a browser keeps a student's answer to each question: a key of its storage, and a name within that.

Both are digests, of the table and of the question, so no answer ever meets another question. The first release kept a
whole page under one key. progress-1.json has its names for the questions, and the tables that each built-in example's
practice page has had since it was first released.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from tutor.assignment import prepare
from tutor.course.exercises import BegunTable
from tutor.dataset import Column, Rows, Value, Weights
from tutor.exams.answers import ByHand, Choice
from tutor.exams.paper.exercise import Exercise, Item


@cache
def _first_release() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name("progress-1.json").read_bytes()))


@cache
def _first_places() -> dict[str, str]:
    return {
        question: f"{page['store']}/{form}"
        for page in _first_release().values()
        for exercise in page["exercises"]
        for question, form in exercise.get("forms", {}).items()
    }


def first_tables(name: str | None) -> list[BegunTable]:
    """Those on which students may have begun this example's exercises."""
    if not name or name not in _first_release():
        return []
    example = prepare(name, {}).dataset

    def columns(cells: Mapping[str, str]) -> tuple[Column, ...]:
        own = {column.name: column for column in (*example.features, example.target)}
        return tuple(
            replace(own[name], values=tuple(_cell(own[name], text) for text in texts.split("|")))
            for name, texts in cells.items()
        )

    def table(exercise: Mapping[str, Any]) -> BegunTable:
        *features, target = columns(exercise["table"])
        labels = tuple(exercise["labels"].split("|")) if "labels" in exercise else example.labels
        dataset = replace(example, labels=labels, features=tuple(features), target=target)
        if example.weights:
            values = tuple(map(Fraction, exercise["weights"].split("|")))
            dataset = replace(dataset, weights=Weights(values, (example.weight_name(),), labels))
        validation = None
        if "validation" in exercise:
            *features, target = columns(exercise["validation"])
            labels = tuple(f"V{number}" for number in range(1, len(target.values) + 1))
            validation = Rows("validation", labels, example.label_column, tuple(features), target)
        new = Rows("new", ("x",), None, columns(exercise["new"]), None) if "new" in exercise else None
        return BegunTable(dataset, validation, new)

    return list(map(table, _first_release()[name]["exercises"]))


def _cell(column: Column, text: str) -> Value:
    return (Fraction(text) if column.numeric else text) if text else None


def places(paper: Exercise) -> list[str]:
    """One for each item."""
    dataset = paper.working.dataset
    table: list[object] = [[c.name, *map(str, c.values)] for c in (*dataset.features, dataset.target)]
    table += [list(map(str, dataset.weights.values))] if dataset.weights else []
    others = [
        [*(c.values for c in rows.features), rows.target.values] for rows in paper.other_tables.values() if rows.target
    ]

    def place(item: Item) -> str:
        question, answer = item.question, item.question.answer
        right = [answer.choices, sorted(answer.accepted)] if isinstance(answer, Choice) else answer.shown
        if isinstance(answer, ByHand):
            right = [str(node.chosen.split if node.chosen else node.prediction) for node in item.node.walk()]
        facts = [table, question.asks, question.rows, question.candidate, question.row, right]
        which = [question.of, question.round, others, paper.working.settings.prune]
        return _first_places().get(_digest(facts)) or f"{_digest(table)}/{_digest([facts, which])}"

    return list(map(place, paper.items))


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()[:16]

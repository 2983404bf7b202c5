"""Where a browser keeps a student's answer to each question: a key of its storage, and a name within that.

Both are digests, of the table and of the question, so no answer ever meets another question. The first release kept a
whole page under one key. progress-1.json has its tables for the built-in examples, and its names for their questions.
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
from tutor.dataset import Column, Dataset, Rows
from tutor.exams.answers import ByHand, Choice
from tutor.exams.paper.paper import Item, Paper


@cache
def _first_release() -> dict[str, Any]:
    return dict(json.loads(Path(__file__).with_name("progress-1.json").read_bytes()))


@cache
def _first_places() -> dict[str, str]:
    return {
        question: f"{page['store']}/{form}"
        for page in _first_release().values()
        for exercise in page["exercises"]
        for question, form in exercise["forms"].items()
    }


def first_tables(name: str | None) -> list[tuple[Dataset, Rows | None]]:
    """Those on which students may have begun this example's exercises, each with its row to predict."""
    if not name or name not in _first_release():
        return []
    example = prepare(name, {}).dataset

    def columns(cells: Mapping[str, str]) -> tuple[Column, ...]:
        own = {column.name: column for column in (*example.features, example.target)}
        return tuple(
            replace(own[name], values=tuple(map(Fraction if own[name].numeric else str, text.split("|"))))
            for name, text in cells.items()
        )

    tables = []
    for exercise in _first_release()[name]["exercises"]:
        *features, target = columns(exercise["table"])
        row = Rows("new", ("x",), None, columns(exercise["new"]), None) if "new" in exercise else None
        tables.append((replace(example, features=tuple(features), target=target), row))
    return tables


def places(paper: Paper) -> list[str]:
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
            right = [str(node.chosen.split if node.chosen else node.prediction) for node in item.ask.node.walk()]
        facts = [table, question.asks, question.rows, question.candidate, question.row, right]
        which = [question.of, question.round, others, paper.working.settings.prune]
        return _first_places().get(_digest(facts)) or f"{_digest(table)}/{_digest([facts, which])}"

    return list(map(place, paper.items))


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, default=str).encode()).hexdigest()[:16]

"""Setting a blueprint's questions on one solved table."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from tutor.calculator.working import Working
from tutor.exams.answers import ByHand
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Blueprint, Request, UnaskableError
from tutor.exams.paper.lookup import Lookup
from tutor.exams.paper.paper import Item, Paper, set_paper
from tutor.exams.questions import KINDS, Ask, Needs
from tutor.messages import Message

_MOST_ROOTS = 40
"""Past this many candidates, a student's own root is not followed through."""


class Part(NamedTuple):
    ask: Ask
    request: Request
    stem: str | None


def set_out(id: str, blueprint: Blueprint, lookup: Lookup) -> Paper:
    """Raises UnaskableError."""
    return answered(id, parts_of(blueprint, lookup), lookup.working)


def parts_of(blueprint: Blueprint, lookup: Lookup) -> dict[str, Part]:
    """By their ids. No answer is worked out yet. Raises UnaskableError."""
    found: dict[str, Part] = {}
    for number, question in enumerate(blueprint.questions, start=1):
        for request in question.requests if lookup.working.ensemble else ():
            if not KINDS[request.asks].any_model:
                kinds = [name for name, kind in KINDS.items() if kind.any_model]
                raise UnaskableError(request, "asks", Message("asking.one_tree", kinds=kinds))
        parts = [Part(ask, r, question.stem) for r in question.requests for ask in KINDS[r.asks].parts(r, lookup)]
        if len(parts) > len(ascii_lowercase):
            raise UnaskableError(parts[-1].request, "of", Message("asking.many_parts", most=len(ascii_lowercase)))
        found |= {
            f"q{number}{letter}": part
            for letter, part in zip(ascii_lowercase if parts[1:] else [""], parts, strict=False)
        }
    return found


def answered(id: str, parts: Mapping[str, Part], working: Working) -> Paper:
    paper = set_paper(id, working, {name: part.ask for name, part in parts.items()})
    return replace(paper, items=tuple(map(_as_wanted, paper.items, parts.values())))


def _as_wanted(item: Item, part: Part) -> Item:
    _, request, stem = part
    question = replace(item.question, marks=request.marks) if request.marks else item.question
    lines = item.lines if request.lines is None else request.lines
    return Item(question, item.ask, lines, request, stem)


def with_other_roots(paper: Paper, lang: str) -> Paper:
    """Each question about the child that holds a row gets its answer under every other split of the root."""
    root = next((item for item in paper.items if item.ask.chooses_root), None)
    below = [
        item
        for item in paper.items
        if item.ask.at and item.ask.at.hangs_on_root and Needs.GROWING not in item.ask.needs
    ]
    if not root or not below or len(root.ask.node.candidates) > _MOST_ROOTS:
        return paper
    others: dict[str, dict[str, Question]] = {item.question.id: {} for item in below}
    for candidate in root.ask.node.candidates:
        if str(candidate.split) != root.question.answer.shown:
            asks = _again(below, Lookup(paper.working, Random(0), lang, candidate))
            for item in set_paper(paper.id, paper.working, asks).items:
                if not isinstance(item.question.answer, ByHand):
                    others[item.question.id][str(candidate.split)] = replace(item.question, at=None)

    def followed(item: Item) -> Item:
        if not (roots := others.get(item.question.id)):
            return item
        return replace(item, question=replace(item.question, after=root.question.id, roots=roots))

    return replace(paper, items=tuple(map(followed, paper.items)))


def _again(items: list[Item], lookup: Lookup) -> dict[str, Ask]:
    """Those that can be asked in the other lookup too."""
    asks: dict[str, Ask] = {}
    for request, same in groupby(items, lambda item: item.request):
        assert request
        parts = list(same)
        with suppress(UnaskableError):
            others = KINDS[request.asks].parts(replace(request, at=parts[0].ask.at), lookup)
            asks |= {item.question.id: ask for item, ask in zip(parts, others, strict=True)}
    return asks

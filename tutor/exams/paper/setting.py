"""Setting a blueprint's questions on one solved table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from random import Random
from string import ascii_lowercase
from typing import NamedTuple

from tutor.calculator.bare_tree import BareTree
from tutor.calculator.working import Working
from tutor.exams.answers import ByHand
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Blueprint, Request, UnaskableError
from tutor.exams.paper.exercise import Exercise, Item, new_item
from tutor.exams.paper.lookup import Lookup
from tutor.exams.questions import KINDS, Ask, Needs, TableAsk, WordAsk
from tutor.exams.questions.bare_tree import BARE_KINDS
from tutor.messages import Message

_MOST_ROOTS = 40
"""Past this many candidates, a student's own root is not followed through."""


class Part(NamedTuple):
    ask: Ask
    request: Request | None = None
    stem: str | None = None


def set_out(id: str, blueprint: Blueprint, lookup: Lookup) -> Exercise:
    """Raises UnaskableError."""
    return answered(id, parts_of(blueprint, lookup), lookup.working)


def parts_of(blueprint: Blueprint, lookup: Lookup | BareTree | None) -> dict[str, Part]:
    """By their ids. No answer is worked out yet. Raises UnaskableError."""
    found: dict[str, Part] = {}
    for number, question in enumerate(blueprint.questions, start=blueprint.first):
        parts = [Part(ask, request, question.stem) for request in question.requests for ask in _asks(request, lookup)]
        if len(parts) > len(ascii_lowercase):
            raise UnaskableError(question.requests[-1], "of", Message("asking.many_parts", most=len(ascii_lowercase)))
        letters = ascii_lowercase if parts[1:] else [""]
        found |= {f"q{number}{letter}": part for letter, part in zip(letters, parts, strict=False)}
    return found


def _asks(request: Request, lookup: Lookup | BareTree | None) -> Sequence[Ask]:
    kind = KINDS[request.asks]
    if issubclass(kind, WordAsk):
        return kind.parts(request)
    if isinstance(lookup, BareTree) and request.asks in BARE_KINDS:
        return BARE_KINDS[request.asks].parts(request, lookup)
    if not issubclass(kind, TableAsk):
        raise UnaskableError(request, "asks", Message("logic.no_bare_tree"))
    if not isinstance(lookup, Lookup):
        raise UnaskableError(request, "asks", Message("asking.no_table"))
    if (model := lookup.working.ensemble) and model.name not in kind.models:
        kinds = [name for name, other in KINDS.items() if issubclass(other, TableAsk) and model.name in other.models]
        raise UnaskableError(request, "asks", Message("asking.one_tree", kinds=kinds))
    return kind.parts(request, lookup)


def items_of(parts: Mapping[str, Part]) -> tuple[Item, ...]:
    asks = {id: part.ask for id, part in parts.items()}
    return tuple(new_item(id, ask, asks, request, stem) for id, (ask, request, stem) in parts.items())


def answered(id: str, parts: Mapping[str, Part], working: Working) -> Exercise:
    return Exercise.of(id, working, items_of(parts))


def with_other_roots(exercise: Exercise, lang: str) -> Exercise:
    """Each question about the child that holds a row gets its answer under every other split of the root."""
    root, node = (
        next((item for item in exercise.items if item.ask.chooses_root), None),
        exercise.working.first_tree.grown,
    )
    below = [i for i in exercise.items if i.ask.at and i.ask.at.hangs_on_root and Needs.GROWING not in i.ask.needs]
    if not root or not below or node.given or len(node.candidates) > _MOST_ROOTS:
        return exercise
    others: dict[str, dict[str, Question]] = {item.question.id: {} for item in below}
    for candidate in node.candidates:
        if str(candidate.split) != root.question.answer.shown:
            for item in items_of(_again(below, Lookup(exercise.working, Random(0), lang, candidate))):
                if not isinstance(item.question.answer, ByHand):
                    others[item.question.id][str(candidate.split)] = replace(item.question, at=None)

    def followed(item: Item) -> Item:
        if not (roots := others.get(item.question.id)):
            return item
        return replace(item, question=replace(item.question, after=root.question.id, roots=roots))

    return replace(exercise, items=tuple(map(followed, exercise.items)))


def _again(items: list[Item], lookup: Lookup) -> dict[str, Part]:
    """Those that can be asked under the other root too."""
    found: dict[str, Part] = {}
    for request, same in groupby(items, lambda item: item.request):
        assert request
        parts = list(same)
        with suppress(UnaskableError):
            others = _asks(replace(request, at=parts[0].ask.at), lookup)
            found |= {item.question.id: Part(ask) for item, ask in zip(parts, others, strict=True)}
    return found

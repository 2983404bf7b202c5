"""Setting a blueprint's questions on one solved table."""

from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from random import Random
from string import ascii_lowercase

from tutor.exams.answers import ByHand
from tutor.exams.key import Question
from tutor.exams.paper.blueprint import Blueprint, Request, UnaskableError
from tutor.exams.paper.lookup import Scene
from tutor.exams.paper.paper import Item, Paper, set_paper
from tutor.exams.questions import KINDS, Ask
from tutor.messages import Message

_MOST_ROOTS = 40
"""Past this many candidates, a student's own root is not followed through."""


def set_out(id: str, blueprint: Blueprint, scene: Scene) -> Paper:
    """Raises UnaskableError."""
    asks: dict[str, Ask] = {}
    sources: list[tuple[Request, str | None]] = []
    for number, question in enumerate(blueprint.questions, start=1):
        for request in question.requests if scene.working.ensemble else ():
            if not KINDS[request.asks].boosted:
                kinds = [name for name, kind in KINDS.items() if kind.boosted]
                raise UnaskableError(request, "asks", Message("asking.one_tree", kinds=kinds))
        parts = [(request, ask) for request in question.requests for ask in KINDS[request.asks].parts(request, scene)]
        if len(parts) > len(ascii_lowercase):
            raise UnaskableError(parts[-1][0], "of", Message("asking.many_parts", most=len(ascii_lowercase)))
        for letter, (request, ask) in zip(ascii_lowercase if parts[1:] else [""], parts, strict=False):
            asks[f"q{number}{letter}"] = ask
            sources.append((request, question.stem))
    paper = set_paper(id, scene.working, asks)
    return replace(paper, items=tuple(_as_wanted(item, *of) for item, of in zip(paper.items, sources, strict=True)))


def _as_wanted(item: Item, request: Request, stem: str | None) -> Item:
    question = replace(item.question, marks=request.marks) if request.marks else item.question
    lines = item.lines if request.lines is None else request.lines
    return Item(question, item.ask, item.quantity, lines, request, stem)


def with_other_roots(paper: Paper, lang: str) -> Paper:
    """Each question about the child that holds a row gets its answer under every other split of the root."""
    root = next((item for item in paper.items if item.ask.asks == "split" and not item.ask.at), None)
    below = [item for item in paper.items if item.ask.at and item.ask.at.hangs_on_root and KINDS[item.ask.asks].of_node]
    if not root or not below or len(root.ask.node.candidates) > _MOST_ROOTS:
        return paper
    others: dict[str, dict[str, Question]] = {item.question.id: {} for item in below}
    for candidate in root.ask.node.candidates:
        if str(candidate.split) != root.question.answer.shown:
            asks = _again(below, Scene(paper.working, Random(0), lang, candidate))
            for item in set_paper(paper.id, paper.working, asks).items:
                if not isinstance(item.question.answer, ByHand):
                    lean = replace(item.question.answer, mistakes=())
                    others[item.question.id][str(candidate.split)] = replace(item.question, answer=lean, at=None)

    def followed(item: Item) -> Item:
        if not (roots := others.get(item.question.id)):
            return item
        return replace(item, question=replace(item.question, after=root.question.id, roots=roots))

    return replace(paper, items=tuple(map(followed, paper.items)))


def _again(items: list[Item], scene: Scene) -> dict[str, Ask]:
    """Those that can be asked in the other scene too."""
    asks: dict[str, Ask] = {}
    for request, same in groupby(items, lambda item: item.request):
        assert request
        parts = list(same)
        with suppress(UnaskableError):
            others = KINDS[request.asks].parts(replace(request, at=parts[0].ask.at), scene)
            asks |= {item.question.id: ask for item, ask in zip(parts, others, strict=True)}
    return asks

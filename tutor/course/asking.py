"""What an exercise asks, as a blueprint like a teacher's. It ends with the tree."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from tutor.calculator.ensembles.boosting import Boosted
from tutor.calculator.working import Working
from tutor.exams.paper.blueprint import EVERY, Blueprint, Numbered, Place, Request, UnaskableError
from tutor.exams.paper.default_paper import model_papers
from tutor.exams.paper.exercise import Exercise, Item
from tutor.exams.paper.lookup import Lookup
from tutor.exams.paper.setting import parts_of, set_out, with_other_roots
from tutor.exams.questions.models.boosting_round import BoostingRound

MOST_FEATURES = 4


def practice_paper(id: str, working: Working, lang: str) -> Exercise:
    """With those of the questions that this table allows."""
    lookup, possible = Lookup(working, Random(id), lang), []
    for requests in _wanted(working, lookup):
        with suppress(UnaskableError):
            if all(parts_of(Blueprint.of(request), lookup) for request in requests):
                possible.append(Numbered(tuple(requests)))
    return with_other_roots(set_out(id, Blueprint(tuple(possible)), Lookup(working, Random(id), lang)), lang)


def is_retired(item: Item) -> bool:
    """A round's tree whose leaves all agree teaches nothing. It shows only to a student who has an answer saved."""
    return isinstance(ask := item.ask, BoostingRound) and ask.of == "tree" and len(set(ask.round.outputs)) == 1


def _wanted(working: Working, lookup: Lookup) -> Iterator[list[Request]]:
    below = _inner_children(lookup)
    if working.settings.forest:  # The page builds a tree by every feature of a node, so a forest's is left out.
        yield from ([Request("forest", ("impurity", "split", "out-of-bag"))], [Request("prediction")])
        return
    if paper := next(model_papers(working.settings), None):
        yield from ([request] for request in paper.requests)
        return
    if isinstance(working.model, Boosted):
        last = len(working.model.rounds)
        yield from ([Request("round", round=number)] for number in range(1, max(last, 2)))
        yield [Request("round", ("tree",), round=last)]
        return
    if working.settings.prune != "none":
        yield [Request("split")]
        yield [Request("tree", ("unpruned",))]
        yield [Request("accuracy", ("unpruned",))]
        yield from ([Request("prune", at=place)] for place in below)
        yield [Request("prune", EVERY if working.first_tree.passes and not below else ())]
        yield [Request("accuracy", ("pruned",))]
    else:
        yield [Request("impurity")]
        scores = ("gain", "gain_ratio") if working.settings.by_ratio else ("remainder", "gain")
        yield from ([Request(score, (name,)) for score in scores] for name in _scored(working))
        yield [Request("split")]
        yield from ([Request("impurity", at=place), Request("split", at=place)] for place in below[:1])
        yield [Request("prediction")]
    yield [Request("tree")]


def _scored(working: Working) -> list[str]:
    """All the features or, of many, some that are picked without regard to who wins."""
    names = [column.name for column in working.dataset.features]
    picked = Random(0).sample(range(len(names)), min(len(names), MOST_FEATURES))
    return [names[position] for position in sorted(picked)]


def _inner_children(lookup: Lookup) -> list[Place]:
    """Each by one of its rows. A row with a value missing would show which features the root does not test."""
    dataset = lookup.working.dataset
    labels = dataset.weights.lines if dataset.weights else dataset.labels
    children = (child.sample.rows for child in lookup.root.children if child.children)
    whole = ([row for row in rows if all(c.values[row] is not None for c in dataset.features)] for rows in children)
    return [Place(row=labels[rows[0]]) for rows in whole if rows]

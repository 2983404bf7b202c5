"""What is unfair in a paper: a question's own flaws, and what one question gives away of another."""

from collections.abc import Iterator
from itertools import permutations

from tutor.exams.answers import Number
from tutor.exams.paper.paper import Paper
from tutor.exams.questions import Needs
from tutor.exams.questions.pruning_costs import pruning_flaws
from tutor.exams.variants.fairness import flaws
from tutor.messages import Message


def shared_answers(paper: Paper) -> Iterator[Message]:
    """Figures that another question accepts too, or that a known mistake gives there."""
    numbers = [
        (item.question.id, answer)
        for item in paper.items
        if isinstance(answer := item.question.answer, Number) and not item.ask.may_repeat
    ]
    pairs = list(permutations(numbers, 2))
    for pair in dict.fromkeys(tuple(sorted((a, b))) for (a, x), (b, y) in pairs if x.value in y.range):
        yield Message("fairness.same_answer", questions=pair)
    for (id, answer), (other, theirs) in pairs:
        # Where a remainder and its gain are both asked for, the one is bound to be a mistake for the other.
        own = {answer.shown for operand in theirs.operands if operand.question == id}
        if any(answer.is_beside(wrong.answer) for wrong in theirs.mistakes if wrong.answer not in own):
            yield Message("fairness.same_as_mistake", question=id, other=other)


def given_away(paper: Paper, drawn: bool) -> Iterator[Message]:
    """Where the teacher's wording tells students something about a root that they are asked for."""
    root = next((item.ask.node for item in paper.items if item.ask.chooses_root), None)
    if root and root.chosen:
        for id, ask in paper.asks.items():
            yield from ask.hints_at_root(id, root.chosen.split.source.column.name, drawn)


def paper_flaws(paper: Paper) -> Iterator[Message]:
    """All that is unfair in what it asks, the tree as grown aside."""
    for item in paper.items:
        yield from item.ask.flaws(item.question.answer, item.question.id)
    yield from shared_answers(paper)
    yield from pruning_flaws(paper.working)
    if model := paper.working.ensemble:
        grown = (item.question.round or len(model.roots) for item in paper.items if Needs.GROWING in item.ask.needs)
        for number, root in enumerate(model.roots[1 : max(grown, default=0)], start=2):
            yield from (Message("fairness.in_round", n=number, flaw=flaw) for flaw in flaws(root))

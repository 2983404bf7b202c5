"""What one question lets slip about another: a shared answer, or the root's split."""

from collections.abc import Iterator
from itertools import permutations

from tutor.calculator.tree.splits import SplitKind
from tutor.exams.answers import Number, Wrong
from tutor.exams.paper.paper import Paper
from tutor.exams.questions.quantity import is_idle, names_all
from tutor.exams.tolerance.mistakes import Mistake
from tutor.messages import Message


def shared_answers(paper: Paper) -> Iterator[Message]:
    """Figures that another question accepts too, or that a known mistake gives there."""
    numbers = [
        (item.question.id, answer)
        for item in paper.items
        if isinstance(answer := item.question.answer, Number) and not is_idle(item.ask)
        # A node's two costs may well be equal, and some rules prune a drawn tree at no other time.
        if (item.ask.asks, item.ask.of) != ("prune", "leaf")
    ]
    pairs = list(permutations(numbers, 2))
    for pair in dict.fromkeys(tuple(sorted((a, b))) for (a, x), (b, y) in pairs if x.value in y.range):
        yield Message("fairness.same_answer", questions=pair)
    for (id, answer), (other, theirs) in pairs:
        if any(answer.is_beside(wrong.answer) for wrong in _foreign(theirs, id)):
            yield Message("fairness.same_as_mistake", question=id, other=other)


def _foreign(answer: Number, id: str) -> list[Wrong]:
    """Where a remainder and its gain are both asked for, the one is bound to be a mistake for the other."""
    is_operand = any(operand.question == id for operand in answer.operands)
    return [wrong for wrong in answer.mistakes if not (is_operand and wrong.mistake == Mistake.REMAINDER_FOR_GAIN)]


def given_away(paper: Paper, drawn: bool) -> Iterator[Message]:
    """Where the teacher's wording tells students something about a root that they are asked for."""
    root = next((item.ask.node for item in paper.items if item.ask.asks == "split" and not item.ask.at), None)
    if not root or not root.chosen:
        return
    tested = root.chosen.split.source.column.name
    for item in paper.items:
        at, candidate, id = item.ask.at, item.ask.candidate, item.question.id
        if not at:
            continue
        if at.conditions and at.conditions[0].startswith(f"{tested} ") and (not drawn or item.ask.asks == "prune"):
            yield Message("fairness.names_root", question=id, name=tested)
        elif at.hangs_on_root and candidate and item.request and not names_all(item.request, paper.working.dataset):
            column = candidate.split.source.column
            if candidate.split.kind is SplitKind.MULTIWAY or len(column.distinct) == 2:
                yield Message("fairness.rules_out", question=id, name=column.name)

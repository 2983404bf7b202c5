"""What is unfair in a paper: a question's own flaws, and what one question gives away of another."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from tutor.exams.answers import Answer, Filled, Lettered, Number
from tutor.exams.paper.exercise import Exercise
from tutor.exams.paper.paper import Paper
from tutor.exams.questions import Needs
from tutor.exams.questions.pruning_costs import pruning_flaws
from tutor.exams.variants.fairness import flaws
from tutor.messages import Message

_SHORT = 5
"""In bytes, so that two Chinese characters are not short."""


def shared_answers(paper: Exercise) -> Iterator[Message]:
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


def given_away(paper: Exercise, drawn: bool) -> Iterator[Message]:
    """Where the teacher's wording, or a tree that she gives, tells students what they are asked for."""
    if paper.shows_whole_tree and not paper.working.settings.prunes:
        yield from (Message("fairness.shown", question=id) for id, ask in paper.asks.items() if ask.tells_growth)
    root = next((item.node for item in paper.items if item.ask.chooses_root), None)
    if root and root.chosen and not root.given:
        for id, ask in paper.asks.items():
            yield from ask.hints_at_root(id, root.chosen.split.source.column.name, drawn)


def paper_flaws(paper: Exercise) -> Iterator[Message]:
    """All that is unfair in what it asks, the tree as grown aside."""
    for item in paper.items:
        yield from item.ask.flaws(item.question.answer, item.question.id)
    yield from shared_answers(paper)
    yield from pruning_flaws(paper.working)
    if paper.working.settings.boost and (model := paper.working.ensemble):  # a paper gives a forest's other trees
        grown = (item.question.round or len(model.roots) for item in paper.items if Needs.GROWING in item.ask.needs)
        for number, root in enumerate(model.roots[1 : max(grown, default=0)], start=2):
            yield from (Message("fairness.in_round", n=number, flaw=flaw) for flaw in flaws(root))


def told_elsewhere(paper: Paper, printed: Sequence[str]) -> Iterator[Message]:
    """Where one section answers another's question. `printed` is all that each section says before its questions."""
    for section, other in permutations(paper.sections, 2):
        text, own, theirs = printed[paper.sections.index(other)].casefold(), section.exercise, other.exercise
        is_shown = own and theirs and theirs.shows_tree and own.working.dataset == theirs.working.dataset
        for item in section.items:
            is_hers = item.request and item.request.text  # the bank's questions say what would tell them
            if (is_shown and item.ask.tells_growth) or (is_hers and _is_told(item.question.answer, text)):
                yield Message("fairness.told", question=item.question.label, n=paper.sections.index(other) + 1)


def _is_told(answer: Answer, text: str) -> bool:
    """Whether the text has the right words, and none of the wrong ones. A short word could stand there by chance."""

    def has(words: str) -> bool:
        return len(words.encode()) > _SHORT and words.casefold() in text

    if isinstance(answer, Lettered):
        found = [a for a, words in zip(answer.choices, answer.options, strict=True) if has(words)]
        longest = max(found, key=lambda a: len(answer.options[answer.choices.index(a)]), default="")
        return bool(found) and answer.shown in ("".join(found), longest)
    return isinstance(answer, Filled) and any(map(has, answer.accepted))

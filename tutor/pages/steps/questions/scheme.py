"""The marks that each step of an answer earns from a person who reads the working."""

from markupsafe import Markup

from tutor.document.own_words import own_words
from tutor.exams.answers import ByHand, DrawnTree, Lettered
from tutor.exams.paper.exercise import Item
from tutor.exams.paper.marks import shared, tree_scheme
from tutor.pages.steps.questions.prompt import Prompts, TablePrompts


def marks_by_step(prompts: Prompts, item: Item) -> Markup:
    """For a table's cell. A question with no steps has its model answer or its reason there."""
    t, answer = prompts.t, item.question.answer
    if isinstance(answer, DrawnTree):
        return _tree(prompts, item)
    if not (steps := _steps(prompts, item))[1:]:
        return t.paragraph(
            *(own_words(x, " ") for x in ([answer.shown] if isinstance(answer, ByHand) else answer.why()))
        )
    return t.join((t("key.step.marks", step=text, n=n) if n else text for text, n in steps), "semicolon")


def scheme_sentences(prompts: Prompts, item: Item) -> Markup:
    """A sentence for each step. There is always at least one."""
    t, answer, marks = prompts.t, item.question.answer, item.question.marks
    if isinstance(answer, DrawnTree):
        return t("key.award.tree", steps=_tree(prompts, item), n=marks)
    if isinstance(answer, ByHand):
        return t("key.award.by_hand", n=marks)
    if isinstance(answer, Lettered) and answer.takes_several:
        return t("key.award.several", n=marks)
    steps = _steps(prompts, item)
    if not all(n for _, n in steps):
        steps = [(t.join((text for text, _ in steps), "clauses"), marks)]
    return t.paragraph(*(t("key.award.step", step=text, n=n) for text, n in steps))


def _steps(prompts: Prompts, item: Item) -> list[tuple[str, float]]:
    """The last is the result. Where the marks are too few to share, each has 0."""
    is_worked = isinstance(prompts, TablePrompts) and not isinstance(item.question.answer, Lettered)
    steps = item.ask.scheme(prompts, prompts.exercise.asks) if isinstance(prompts, TablePrompts) and is_worked else []
    shares = shared(item.question.marks, [*(step.weight for step in steps), 1]) or [0] * (len(steps) + 1)
    return list(zip([*(step.text for step in steps), prompts.t("key.step.result")], shares, strict=True))


def _tree(prompts: Prompts, item: Item) -> Markup:
    if isinstance(answer := item.question.answer, DrawnTree) and answer.formula:
        return prompts.t("logic.scheme")
    if not (scheme := tree_scheme(item.question.marks, item.node)):
        return prompts.t("key.step.whole_tree")
    key = "tree" if scheme.each else "large_tree" if scheme.others else "stump"
    return prompts.t(f"key.step.{key}", **scheme._asdict(), inner=scheme.tests, n=scheme.others)

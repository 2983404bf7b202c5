"""The marks that each step of an answer earns from a person who reads the working."""

from markupsafe import Markup

from tutor.exams.answers import ByHand, DrawnTree
from tutor.exams.paper.marks import shared, tree_scheme
from tutor.exams.paper.paper import Item
from tutor.pages.steps.questions.own_words import own_words
from tutor.pages.steps.questions.prompt import Prompts


def marks_by_step(prompts: Prompts, item: Item) -> Markup:
    t, marks, answer = prompts.t, item.question.marks, item.question.answer
    if isinstance(answer, DrawnTree):
        if not (scheme := tree_scheme(marks, item.ask.node)):
            return t("key.step.whole_tree")
        key = "tree" if scheme.each else "large_tree" if scheme.others else "stump"
        return t(f"key.step.{key}", **scheme._asdict(), inner=scheme.tests, n=scheme.others)
    if isinstance(answer, ByHand):
        return own_words(answer.shown, " ")
    if not (steps := item.ask.scheme(prompts, prompts.paper.asks)):
        return Markup()
    if not (shares := shared(marks, [*(step.weight for step in steps), 1])):
        return t.join((step.text for step in steps), "semicolon")
    texts = [*(step.text for step in steps), t("key.step.result")]
    return t.join((t("key.step.marks", step=text, n=n) for text, n in zip(texts, shares, strict=True)), "semicolon")

"""Canvas QTI 1.2. Canvas has no numeric question of several parts, so each variant is a quiz of its own."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate

from tutor.document.wording import Wording
from tutor.exams.answers import ByHand, ChosenSplit, DrawnTree, Number
from tutor.exams.key import Question
from tutor.exams.paper.paper import Item
from tutor.pages.exam import ExamPages
from tutor.pages.quizzes.online import Quiz, diagnosis, inert, model_tree, package, quiz, standalone
from tutor.pages.quizzes.options import Options, options
from tutor.pages.steps.questions.own_words import own_words

_LONGEST_FEEDBACK = 5120
"""Canvas refuses to save a question with more characters of it."""


@dataclass(frozen=True)
class _Item:
    question: Question
    prompt: str
    feedback: str
    kind: str
    options: Options | None = None


def _fitted(paragraphs: Iterable[str], t: Wording) -> str:
    """As many whole paragraphs as Canvas takes."""
    whole, more = ["", *accumulate(paragraphs)], f"<p>{escape(t.plain('online.see_key'))}</p>"
    if len(whole[-1]) <= _LONGEST_FEEDBACK:
        return whole[-1]
    return next(text + more for text in reversed(whole) if len(text + more) <= _LONGEST_FEEDBACK)


def _model_answer(pages: ExamPages, item: Item) -> str:
    if not isinstance(item.question.answer, DrawnTree):
        paragraphs = pages.online.blocks_of(own_words(item.question.answer.shown))
        return _fitted((standalone(pages.online, [block]) for block in paragraphs), pages.wording)
    for leaves in 64, 32, 16, 8, 4:
        html = pages.templates.markup("quiz/tree.html.j2", boxes=model_tree(pages, item, leaves))
        if len(tree := inert(str(html).replace("\n", ""))) <= _LONGEST_FEEDBACK:
            break
    return _fitted([tree], pages.wording)


def _item(pages: ExamPages, item: Item, online: Quiz) -> _Item:
    t, question = pages.wording, item.question
    answer, prompt = question.answer, online.prompts[question.id]
    if isinstance(answer, ByHand):
        return _Item(question, prompt, _model_answer(pages, item), "essay_question")
    lines = (t.plain("feedback.item", id=w.answer, remarks=diagnosis([w.mistake], t)) for w in answer.mistakes)
    feedback = _fitted((inert(f"<p>{escape(line)}</p>") for line in lines), t)
    if isinstance(answer, Number):
        return _Item(question, prompt, feedback, "numerical_question")
    # Canvas compares typed answers letter by letter, so all else is chosen.
    ties = f"<p>{escape(t.plain('online.ties'))}</p>" if isinstance(answer, ChosenSplit) else ""
    return _Item(question, prompt + ties, feedback, "multiple_choice_question", options(item, t))


def to_qti(variants: Sequence[ExamPages]) -> dict[str, bytes]:
    templates = variants[0].templates
    files, ids = {}, []
    for pages in variants:
        online = quiz(pages)
        items = [_item(pages, item, online) for item in pages.paper.items]
        # Canvas replaces a quiz whose identifier it has imported before, so it must follow the content.
        content = [online.name, online.setting, *((i.prompt, i.question.answer.shown, i.feedback) for i in items)]
        id = "tree_tutor_" + hashlib.sha256(repr(content).encode()).hexdigest()[:24]
        ids.append(id)
        files[f"{id}/assessment_meta.xml"] = templates.markup("quiz/assessment_meta.xml.j2", id=id, quiz=online)
        files[f"{id}/{id}.xml"] = templates.markup("quiz/assessment.xml.j2", id=id, quiz=online, items=items)
    files["imsmanifest.xml"] = templates.markup("quiz/imsmanifest.xml.j2", ids=ids)
    return {"qti.zip": package(files)}

"""Canvas QTI 1.2. Canvas has no numeric question of several parts, so each variant is a quiz of its own."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import accumulate

from tutor.document.own_words import own_words
from tutor.document.wording import Wording
from tutor.exams.answers import ByHand, ChosenSplit, DrawnTree, Filled, Lettered, Number, TrueOrFalse
from tutor.exams.key import Question
from tutor.exams.paper.exercise import Item
from tutor.pages.papers.variant import ExamPages
from tutor.pages.quizzes.online import Quiz, bare, diagnosis, inert, model_tree, options, quiz, standalone
from tutor.writers.archive import zipped

_LONGEST_FEEDBACK = 5120
"""Canvas refuses to save a question with more characters of it."""


@dataclass(frozen=True)
class _Item:
    id: str
    prompt: str
    kind: str
    question: Question | None = None
    """None for a later section's setting."""
    feedback: str = ""
    options: Sequence[tuple[str, bool]] = ()
    """In HTML, with whether each is right. For a blank they are its answers, as bare text."""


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
    question, t = item.question, pages.prompts[item.question.section - 1].t
    answer, prompt = question.answer, online.prompts[question.id]
    if isinstance(answer, ByHand):
        return _Item(question.id, prompt, "essay_question", question, _model_answer(pages, item))

    def html(words: str) -> str:
        return standalone(pages.online, pages.online.blocks_of(own_words(words, " ")))

    lines = (t.plain("feedback.item", id=w.answer, remarks=diagnosis([w.mistake], t)) for w in answer.mistakes)
    feedback = _fitted([*(inert(f"<p>{escape(line)}</p>") for line in lines), *map(html, answer.why())], t)
    made = _Item(question.id, prompt, "numerical_question", question, feedback)
    if isinstance(answer, Number):
        return made
    if isinstance(answer, Filled):
        return replace(made, kind="short_answer_question", options=[(bare(pages, x), True) for x in answer.accepted])
    if isinstance(answer, TrueOrFalse):
        return replace(made, kind="true_false_question", options=[(x, x == answer.shown) for x in answer.choices])
    # Canvas compares typed answers letter by letter, so all else is chosen.
    offer, ties = options(item, t), f"<p>{escape(t.plain('online.ties'))}</p>" * isinstance(answer, ChosenSplit)
    texts = (html(x).removeprefix("<p>").removesuffix("</p>") for x in offer.options)
    letter = isinstance(answer, Lettered) and (answer.mistakes or answer.reasons)  # the feedback names them by letter
    listed = [(f"{a}. " * bool(letter) + x, a in offer.shown) for a, x in zip(offer.choices, texts, strict=True)]
    return replace(
        made,
        prompt=prompt + ties,
        kind=f"multiple_{'answers' if offer.takes_several else 'choice'}_question",
        options=listed,
    )


def _items(pages: ExamPages, online: Quiz) -> Iterator[_Item]:
    """The first section's setting is the quiz's description."""
    for number, (section, setting) in enumerate(zip(pages.paper.sections, online.settings, strict=True), start=1):
        yield from [_Item(f"section{number}", setting, "text_only_question")] * bool(number > 1 and setting)
        yield from (_item(pages, item, online) for item in section.items)


def to_qti(variants: Sequence[ExamPages]) -> dict[str, bytes]:
    templates = variants[0].templates
    files, ids = {}, []
    for pages in variants:
        online = quiz(pages)
        items = list(_items(pages, online))
        # Canvas replaces a quiz whose identifier it has imported before, so it must follow the content.
        content = [
            online.name,
            online.setting,
            *((i.prompt, i.question and i.question.answer.shown, i.feedback, i.options) for i in items),
        ]
        id = "tree_tutor_" + hashlib.sha256(repr(content).encode()).hexdigest()[:24]
        ids.append(id)
        files[f"{id}/assessment_meta.xml"] = templates.markup("quiz/assessment_meta.xml.j2", id=id, quiz=online)
        files[f"{id}/{id}.xml"] = templates.markup("quiz/assessment.xml.j2", id=id, quiz=online, items=items)
    files["imsmanifest.xml"] = templates.markup("quiz/imsmanifest.xml.j2", ids=ids)
    return {"qti.zip": zipped(files)}

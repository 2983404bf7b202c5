"""A paper as data, for a format that numbers the questions and hides their solutions by itself."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from tutor.document.blocks import Heading, Task
from tutor.document.own_words import own_words
from tutor.document.steps import Flow
from tutor.document.text import text
from tutor.exams.answers import DrawnTree, Lettered
from tutor.exams.paper.exercise import Item
from tutor.pages.steps.questions.marks import bare_tree, right_answer
from tutor.pages.steps.questions.prompt import Prompts
from tutor.pages.steps.questions.scheme import scheme_sentences

if TYPE_CHECKING:
    from tutor.pages.papers.variant import ExamPages


def tasks(pages: "ExamPages") -> Iterator[object]:
    """Each section's title, setting and questions."""
    yield pages.introduction
    for place, (section, prompts) in enumerate(zip(pages.paper.sections, pages.prompts, strict=True)):
        if section.title:
            yield Heading(2, text(own_words(section.title, " ")))
        yield pages.setting(place)
        for _, items in groupby(section.items, lambda item: item.question.whole_number):
            yield _question(pages, prompts, list(items))


def _question(pages: "ExamPages", prompts: Prompts, items: Sequence[Item]) -> Task:
    stem = prompts.stem(items[0])
    if not items[1:]:
        return _task(pages, prompts, items[0], prompts.t.paragraph(stem, prompts.prompt(items[0])))
    return Task(pages.online.blocks_of(stem), parts=[_task(pages, prompts, x, prompts.prompt(x)) for x in items])


def _task(pages: "ExamPages", prompts: Prompts, item: Item, prompt: object) -> Task:
    answer, marked = item.question.answer, pages.show_marks
    options = zip(answer.choices, answer.options, strict=True) if isinstance(answer, Lettered) else ()
    tree = bare_tree(prompts) if isinstance(answer, DrawnTree) else None
    said = prompts.t.paragraph(
        not tree and right_answer(prompts, item, marked), marked and scheme_sentences(prompts, item)
    )
    return Task(
        pages.online.blocks_of(prompt),
        item.question.marks if marked else None,
        [(text(own_words(words, " ")), letter in answer.shown) for letter, words in options],
        solution=pages.online.blocks_of(Flow([tree, said or (not tree and prompts.t("key.open")) or None])),
        lines=item.lines,
    )

"""A variant as a course system takes it: fragments of HTML that need no stylesheet."""

import re
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase

from tutor.document.blocks import Blocks
from tutor.document.document import Document
from tutor.document.own_words import own_words
from tutor.document.pictures.boxes import Box
from tutor.document.wording import Wording
from tutor.exams.answers import Choice, Lettered
from tutor.exams.paper.dealer import as_lettered
from tutor.exams.paper.exercise import Item
from tutor.exams.paper.paper import Paper
from tutor.pages.papers.variant import ExamPages
from tutor.pages.steps.detail import ANSWER
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.view import SolutionView
from tutor.writers.html.writer import HtmlWriter
from tutor.writers.plain import lines

# Users' text must start neither a cloze field, with "{", nor a formula for the site's MathJax.
_LIVE = re.compile(r"[{}\\$]")


@dataclass(frozen=True)
class Quiz:
    paper: Paper
    name: str
    settings: list[str]
    """By section. The first has the introduction too."""
    prompts: dict[str, str]
    """By the questions' ids."""

    @property
    def setting(self) -> str:
        return self.settings[0]


def parts(pages: ExamPages) -> tuple[list[Blocks], dict[str, Blocks]]:
    """Each section's setting, and each question by its id."""
    first, *prompts = pages.online.parts()
    later = (pages.online.blocks_of(pages.online_setting(n)) for n in range(1, len(pages.paper.sections)))
    return [first, *later], dict(zip((item.question.id for item in pages.paper.items), prompts, strict=True))


def quiz(pages: ExamPages) -> Quiz:
    document, (settings, prompts) = pages.online, parts(pages)
    name = pages.wording.plain("paper.online_name", title=pages.title, id=pages.paper.id)
    html = {id: standalone(document, blocks) for id, blocks in prompts.items()}
    return Quiz(pages.paper, name, [standalone(document, blocks) for blocks in settings], html)


def options(item: Item, t: Wording, most: int = len(ascii_uppercase)) -> Lettered:
    """For a system that can mark nothing else fairly. There are at least two."""
    # The same input gives the same file, but a question's number does not tell the right option's place.
    question = item.question
    offer = as_lettered(item, Random(f"{question.id} {question.answer.shown} {question.rows} {question.counts}"), most)
    return offer if offer.options[1:] else Lettered.of((*offer.options, t.plain("paper.no_split")), {0})


def bare(pages: ExamPages, words: str) -> str:
    """A teacher's words as bare text, with their formulas on one line."""
    return " ".join(lines(pages.online.blocks_of(own_words(words, " "))))


def choices(answer: Choice, t: Wording) -> list[str]:
    """At least two, or Moodle refuses the question."""
    return [*answer.choices] if answer.choices[1:] else [*answer.choices, t.plain("paper.no_split")]


def model_tree(pages: ExamPages, item: Item, most_leaves: int) -> list[Box]:
    """The one that this question asks for, which may be the unpruned."""
    own = pages.tables[item.question.section - 1]
    assert own
    return outline(SolutionView(own.working, ANSWER, own.wording), item.node, most_leaves)


def diagnosis(mistakes: list[str], t: Wording) -> str:
    reasons = t.plain("feedback.or").join(t.plain(f"mistake.{mistake}") for mistake in mistakes)
    return t.plain("feedback.mistake", mistakes=reasons)


def standalone(document: Document, blocks: Blocks) -> str:
    """Some of its blocks, in HTML that needs no stylesheet."""
    return inert(HtmlWriter(document, styled=False).write(blocks))


def inert(html: str) -> str:
    return _LIVE.sub(lambda sign: f"&#{ord(sign[0])};", html).strip()

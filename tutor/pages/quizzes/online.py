"""A variant as a course system takes it: fragments of HTML that need no stylesheet."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tutor.document.blocks import Blocks
from tutor.document.document import Document
from tutor.document.pictures.boxes import Box
from tutor.document.wording import Wording
from tutor.exams.answers import Answer, Choice, ChosenSplit
from tutor.exams.key import Question
from tutor.exams.paper.paper import Item, Paper
from tutor.pages.exam import ExamPages
from tutor.pages.steps.detail import ANSWER
from tutor.pages.steps.tree.boxes import outline
from tutor.pages.steps.view import SolutionView
from tutor.writers.html.writer import HtmlWriter

# Users' text must start neither a cloze field, with "{", nor a formula for the site's MathJax.
_LIVE = re.compile(r"[{}\\$]")


@dataclass(frozen=True)
class Quiz:
    paper: Paper
    name: str
    setting: str
    prompts: dict[str, str]
    """By the questions' ids."""


def quiz(pages: ExamPages) -> Quiz:
    setting, *prompts = (standalone(pages.online, part) for part in pages.online.parts())
    name = pages.wording.plain("paper.online_name", title=pages.title, id=pages.paper.id)
    ids = (item.question.id for item in pages.paper.items)
    return Quiz(pages.paper, name, setting, dict(zip(ids, prompts, strict=True)))


def choices(answer: Choice, t: Wording) -> list[str]:
    """At least two, or Moodle refuses the question."""
    return [*answer.choices] if answer.choices[1:] else [*answer.choices, t.plain("paper.no_split")]


def model_tree(pages: ExamPages, item: Item, most_leaves: int) -> list[Box]:
    """The one that this question asks for, which may be the unpruned."""
    return outline(SolutionView(pages.paper.working, ANSWER, pages.wording), item.ask.node, most_leaves)


def package(files: Mapping[str, str]) -> bytes:
    """A zip file without dates, so that the same input gives the same bytes."""
    archive = io.BytesIO()
    with ZipFile(archive, "w") as zipped:
        for name, text in files.items():
            zipped.writestr(ZipInfo(name), text.strip().encode(), ZIP_DEFLATED)
    return archive.getvalue()


def offered(question: Question) -> Answer:
    """A child's own candidates would show which child it is. So those under every split of the root are offered."""
    answer = question.answer
    if not isinstance(answer, ChosenSplit) or not question.roots:
        return answer
    others = (other.answer for other in question.roots.values() if isinstance(other.answer, ChosenSplit))
    options = {option.text: option for split in (answer, *others) for option in split.options}
    texts = sorted(options, key=lambda text: (options[text].feature, Fraction(options[text].threshold or 0), text))
    alike = (text for text in texts if (answer.read(text) or set()).intersection(answer.accepted))
    return replace(answer, choices=tuple(texts), accepted=tuple(dict.fromkeys([*answer.accepted, *alike])))


def diagnosis(mistakes: list[str], t: Wording) -> str:
    reasons = t.plain("feedback.or").join(t.plain(f"mistake.{mistake}") for mistake in mistakes)
    return t.plain("feedback.mistake", mistakes=reasons)


def standalone(document: Document, blocks: Blocks) -> str:
    """Some of its blocks, in HTML that needs no stylesheet."""
    return inert(HtmlWriter(document, styled=False).write(blocks))


def inert(html: str) -> str:
    return _LIVE.sub(lambda sign: f"&#{ord(sign[0])};", html).strip()

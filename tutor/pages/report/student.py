"""One student's page. It is made from her own row and her own variant, and from nothing else."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from tutor.books import Style
from tutor.document.blocks import Heading, nested
from tutor.document.document import Document
from tutor.document.own_words import own_words
from tutor.document.steps import Flow
from tutor.document.templates import Templates
from tutor.document.text import text
from tutor.document.wording import Wording
from tutor.exams.answers import ByHand, Choice, DrawnTree, Lettered, Number, Verdict, Words
from tutor.exams.key import Question, VariantKey
from tutor.exams.marking.by_hand import HandMark, Workings
from tutor.exams.marking.mark import Mark
from tutor.exams.marking.results import in_order
from tutor.exams.marking.script import Script
from tutor.pages.check import finding_sentence
from tutor.pages.report.feedback import SAID, cause_sentence, tree_steps
from tutor.pages.report.labels import figure, label
from tutor.pages.solution import Pages
from tutor.pages.steps.detail import ANSWER
from tutor.pages.steps.view import SolutionView
from tutor.writers.html.text import phrase
from tutor.writers.html.writer import body

_MOST_FINDINGS = 10


class Row(NamedTuple):
    number: str
    asks: str
    typed: str
    right: str
    marks: str
    state: str
    """full, part, lost or open."""


class Remark(NamedTuple):
    numbers: str
    text: str
    typed: str = ""
    """A tree, as she typed it."""
    points: Sequence[Markup] = ()


class VariantPages:
    """What the pages of all who sat one variant share."""

    def __init__(self, variant: VariantKey, workings: Workings, templates: Templates, t: Wording) -> None:
        self.variant, self.templates, self.t = variant, templates, t
        self.workings = {n: own for n in range(1, len(variant.tables) + 1) if (own := workings(variant, n))}
        """By section."""
        self.questions = sorted([*variant.questions, *variant.by_hand], key=in_order)
        self.labels = {
            question.id: phrase(own_words(question.text, " ")) or label(question, t) for question in self.questions
        }

    def solution(self) -> Markup:
        flow = Flow()
        for number, working in self.workings.items():
            pages = Pages(
                working, self.templates, self.t.lang, style=Style(self.t.of_section(number).book, ideas=False)
            )
            blocks = pages.document.blocks_of(pages.document.context["steps"])
            title = Heading(2, text(self.t("report.student.section", n=number)))
            flow += [title, *nested(blocks, f"s{number}-")] if self.variant.tables[1:] else blocks
        return body(Document(self.templates, "report/working.md.j2", "", self.t, {"steps": flow})) if flow else Markup()

    def rows(self, script: Script) -> Iterator[Row]:
        t, marks = self.t, {mark.question.id: mark for mark in script.all_marks}
        for question in self.questions:
            mark = marks.get(question.id)
            earned = mark.earned if mark else None
            state = "open" if earned is None else "full" if earned == question.marks else "part" if earned else "lost"
            if isinstance(mark, Mark):
                typed = mark.typed or "–"
            else:
                typed = t.plain("report.student.below" if mark and mark.tree else "report.student.on_paper")
            score = f"{'–' if earned is None else figure(earned)} / {figure(question.marks)}"
            # After a tied split of her own, she has a key of her own.
            right = self._answer(mark.question) if mark and mark.question is not question else self._right[question.id]
            yield Row(question.label, self.labels[question.id], typed, right, score, state)

    @cached_property
    def _right(self) -> dict[str, str]:
        return {question.id: self._answer(question) for question in self.questions}

    def _answer(self, question: Question) -> str:
        answer = question.answer
        if isinstance(answer, DrawnTree):
            return self.t.plain("report.student.below") if question.section in self.workings else ""
        if isinstance(answer, Lettered):
            options = (f"{a}. {x}" for a, x in zip(answer.choices, answer.options, strict=True) if a in answer.shown)
            return phrase(own_words(self.t.plain("join.semicolon").join(options), " "))
        if isinstance(answer, ByHand | Words):
            return phrase(own_words(answer.shown, " "))
        return self.t.plain("join.semicolon").join(answer.accepted) if isinstance(answer, Choice) else answer.shown

    def remarks(self, script: Script) -> Iterator[Remark]:
        """Each thing is said once, for all the answers that it is true of."""
        t = self.t
        said: dict[str, list[Question]] = {}
        for mark in script.marks:
            if cause := script.cause_of(mark):
                said.setdefault(cause_sentence(cause, t.of_section(mark.question.section)), []).append(mark.question)
        for mark in script.marks:
            if remark := self._remark(mark, script):
                said.setdefault(remark, []).append(mark.question)
        entered = {mark.question.id for mark in script.by_hand if mark.earned is not None}
        if waiting := [question for question in self.variant.by_hand if question.id not in entered]:
            said[t.plain("report.student.by_hand")] = waiting
        yield from (Remark(self._numbers(questions), text) for text, questions in said.items())
        yield from (self._tree(mark) for mark in script.by_hand if mark.tree)

    def _remark(self, mark: Mark, script: Script) -> str | None:
        t, answer = self.t, mark.question.answer
        if mark.question.id in script.held and not mark.earned:
            return t.plain("report.student.held")
        if mark.verdict is Verdict.CLOSE and isinstance(answer, Number):
            return t.plain("feedback.close", n=answer.places)
        if mark.verdict is Verdict.WRONG and not script.cause_of(mark):
            if reasons := answer.why(mark.typed):
                return phrase(t.paragraph(*(own_words(reason, " ") for reason in reasons)))
            return t.plain(
                "report.student.wrong" if mark.question.section in self.workings else "report.student.just_wrong"
            )
        if mark.verdict is Verdict.UNREADABLE:
            return t.plain("report.student.unreadable")
        return t.plain(SAID[mark.verdict]) if mark.verdict in SAID else None

    def _tree(self, mark: HandMark) -> Remark:
        assert mark.tree
        findings, section = mark.tree.findings, mark.question.section
        view = SolutionView(self.workings[section], ANSWER, self.t.of_section(section))
        points = [phrase(finding_sentence(view, finding)) for finding in findings[:_MOST_FINDINGS]]
        text = tree_steps(mark.tree, self.t) if findings else self.t.plain("feedback.right")
        return Remark(self._numbers([mark.question]), text, mark.typed.strip("\r\n"), points)

    def _numbers(self, questions: Sequence[Question]) -> str:
        numbers = self.t.plain("join.comma").join(question.label for question in questions)
        return self.t.plain("report.student.numbers", numbers=numbers, n=len(questions))

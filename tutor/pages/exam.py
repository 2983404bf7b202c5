"""One variant's paper, key and online form, all from the same questions."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from operator import le
from typing import NamedTuple

from markupsafe import Markup

from tutor.books import Style
from tutor.document.blocks import RunningHead
from tutor.document.document import Document
from tutor.document.steps import Flow, Step
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.exams.paper.paper import Item, Paper
from tutor.pages.solution import worked_solution
from tutor.pages.steps.detail import HAND_OUT, Plan, plans
from tutor.pages.steps.questions.marks import mark_scheme
from tutor.pages.steps.questions.own_words import own_words
from tutor.pages.steps.questions.prompt import Prompts
from tutor.pages.steps.questions.question import givens, logarithms, other_tables, rules
from tutor.pages.steps.view import SolutionView
from tutor.writers.printing.page_breaks import page_count

_KEY_PAGES = 4
_SURELY_SHORT = 2, 16, 20
"""With so few nodes, candidates and rows, and no weights or pruning, a key need not be measured."""


class PaperHeading(NamedTuple):
    title: str
    introduction: str | None = None
    fields: tuple[str, ...] | None = None
    """What a student fills in. None for the language's usual ones."""


@dataclass(frozen=True)
class ExamPages:
    paper: Paper
    templates: Templates
    wording: Wording
    heading: PaperHeading
    detail: str = "auto"
    style: Style = field(default_factory=Style)

    @property
    def title(self) -> str:
        return self.heading.title

    @cached_property
    def _prompts(self) -> Prompts:
        """It names the nodes as the paper does, whatever the key's solution shows."""
        return Prompts(SolutionView(self.paper.working, HAND_OUT, self.wording), self.paper)

    @cached_property
    def _name(self) -> str:
        id = self.paper.id
        form = "number" if id.isdigit() else "letter" if id.isascii() and len(id) <= 3 else "word"
        return self.wording.plain(f"paper.name.{form}", id=id)

    @cached_property
    def _introduction(self) -> Markup | None:
        return own_words(self.heading.introduction) if self.heading.introduction else None

    @cached_property
    def _setting(self) -> Flow:
        view, paper = self._prompts.view, self.paper
        conventions = rules(view, paper)
        lead = view.t("paper.rules") if conventions else None
        return Flow([givens(view), other_tables(view, paper), lead, conventions, logarithms(view, paper, 11)])

    def _document(self, template: str, **parts: object) -> Document:
        variant = self.wording("paper.variant", id=self.paper.id, name=self._name, n=self.paper.total)
        return Document(self.templates, template, self.title, self.wording, parts | {"variant": variant})

    def _question(self, item: Item) -> Step:
        t, prompts, question = self.wording, self._prompts, item.question
        number, _, letter = question.number.partition("(")
        stem = prompts.stem(item)
        key, label = ("paper.part", letter[:-1]) if stem and letter else ("paper.question", question.number)
        prompt = prompts.prompt(item) if letter else t.paragraph(stem, prompts.prompt(item))
        text = t(key, number=label, prompt=prompt, n=question.marks)
        lead = t("paper.online_question", number=number, prompt=stem) if stem and letter == "a)" else None
        return Step("question", f"v{self.paper.id}-{question.id}", "question", stem=lead, text=text, lines=item.lines)

    @cached_property
    def question_paper(self) -> Document:
        t, fields = self.wording, self.heading.fields
        line = "_" * (12 if fields is None else max(7, min(20, 32 // (len(fields) or 1))))
        blanks = t.join((t("paper.field", name=name, line=line) for name in fields or ()), "fields")
        return self._document(
            "paper.md.j2",
            running=RunningHead(t.plain("paper.running", name=self._name, line="_" * 20), sheets=True),
            student=t("paper.student", line=line) if fields is None else blanks,
            introduction=self._introduction,
            setting=self._setting,
            questions=Flow(map(self._question, self.paper.items)),
        )

    @cached_property
    def online(self) -> Document:
        """Its parts are the setting and then each question."""
        t, prompts = self.wording, self._prompts
        questions = [
            t(
                "paper.online_question",
                number=item.question.number,
                prompt=t.paragraph(prompts.stem(item), prompts.prompt(item, alone=True)),
            )
            for item in self.paper.items
        ]
        return self._document("quiz.md.j2", setting=Flow([self._introduction, self._setting]), questions=questions)

    @cached_property
    def whole_key(self) -> Document:
        """Its parts are the answer sheet and the worked solution."""
        return self._key(worked_solution(SolutionView(self.paper.working, self._plan, self.wording)))

    @cached_property
    def key(self) -> Document:
        """For printing, with the solution cut down until it is short enough."""
        working = self.paper.working
        plain = not (working.settings.prunes or working.ensemble)
        simple = plain and not (self._prompts.view.has_missing or self.style.ideas or self.paper.items[14:])
        size = len(working.first_tree.worked), working.first_tree.candidate_count, len(working.dataset)
        if self.detail != "auto" or (simple and all(map(le, size, _SURELY_SHORT))):
            return self.whole_key
        for key in chain([self.whole_key], map(self._key, self._shorter_solutions())):
            if page_count(key) <= _KEY_PAGES:
                break
        return key

    @cached_property
    def _plan(self) -> Plan:
        return replace(plans(self.paper.working, self.detail, self.style)[0], ideas=bool(self.style.ideas), folded=0)

    @cached_property
    def _answers(self) -> Step:
        return mark_scheme(self._prompts, self.paper)

    def _key(self, solution: Flow) -> Document:
        running = RunningHead(self.wording.plain("key.running", title=self.title, name=self._name))
        return self._document("key.md.j2", running=running, name=self._name, answers=self._answers, solution=solution)

    def _shorter_solutions(self) -> Iterator[Flow]:
        """First without what the paper or the key's first page shows already, then with ever fewer nodes."""
        plain = replace(self._plan, every_cut=False, pictured=0, tables=False, worked=False)
        fewer = (replace(plain, compared=nodes, candidates=12, rows=20, items=12) for nodes in (8, 6, 4, 3, 2, 1))
        for plan in self._plan, replace(plain, worked=True), plain, *fewer:
            steps = worked_solution(SolutionView(self.paper.working, plan, self.wording))
            yield Flow(step for step in steps if not (isinstance(step, Step) and step.id in ("tree", "predictions")))

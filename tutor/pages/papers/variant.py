"""One variant's paper, key, students' answers and online form, all from the same questions."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from tutor.document.blocks import Blocks
from tutor.document.document import Document
from tutor.document.own_words import own_words
from tutor.document.steps import Flow
from tutor.document.templates import Templates
from tutor.document.wording import Wording
from tutor.exams.marking.sheets.headings import meaning_of
from tutor.exams.marking.sheets.roster import field_of
from tutor.exams.marking.sheets.students import Student
from tutor.exams.paper.numbering import groups, numeral
from tutor.exams.paper.paper import Paper, PaperSection
from tutor.pages.drawing import BareSteps
from tutor.pages.papers.givens import TablePages
from tutor.pages.papers.group import QuestionGroup
from tutor.pages.papers.layout import PaperLayout
from tutor.pages.papers.tasks import tasks
from tutor.pages.steps.questions.prompt import Prompts, TablePrompts
from tutor.stored.exams.paper import PaperHeading
from tutor.writers.printing.page_breaks import page_count
from tutor.writers.terminal import as_terminal_text

_KEY_PAGES = 4
"""For a paper of one exercise. On a longer one, each solution may take one page fewer."""


@dataclass(frozen=True)
class ExamPages:
    """A layout's macros get this as `p`."""

    paper: Paper
    templates: Templates
    wording: Wording
    title: str
    heading: PaperHeading
    layout: PaperLayout
    show_marks: bool
    pages_of: Callable[[PaperSection], TablePages | None]
    student: Student | None = None
    """Whose paper it is, if there is a class list."""

    @cached_property
    def tables(self) -> list[TablePages | None]:
        """By section."""
        return list(map(self.pages_of, self.paper.sections))

    @cached_property
    def prompts(self) -> list[Prompts]:
        """By section."""
        return [
            TablePrompts(own.view, section.exercise, counts=own.counts)
            if own and section.exercise
            else Prompts(self.wording, section.items)
            for own, section in zip(self.tables, self.paper.sections, strict=True)
        ]

    @property
    def is_one_exercise(self) -> bool:
        return not self.paper.sections[1:] and not self.paper.sections[0].title

    @cached_property
    def groups(self) -> list[QuestionGroup]:
        sections = self.paper.sections
        parts = groups(self.paper) if self.layout.grouped else ((section, list(section.items)) for section in sections)
        return [
            QuestionGroup(self, sections.index(section), numeral(number, is_chinese(self.wording)), items)
            for number, (section, items) in enumerate(parts, start=1)
        ]

    @cached_property
    def name(self) -> str:
        id = self.paper.id
        form = "number" if id.isdigit() else "letter" if id.isascii() and len(id) <= 3 else "word"
        return self.wording.plain(f"paper.name.{form}", id=id)

    @property
    def variant(self) -> Markup:
        """Its name and its total."""
        key = "paper.variant" if self.show_marks else "paper.unmarked.variant"
        return self.wording(key, id=self.paper.id, name=self.name, n=self.paper.total)

    @property
    def introduction(self) -> Markup:
        return own_words(self.heading.introduction or "")

    @property
    def blanks(self) -> str:
        """For the student's name and number, as bare text."""
        t, fields = self.wording, self.heading.fields
        if student := self.student:
            return self._filled_in(student)
        if fields is None:
            return t.plain("paper.student", line="_" * 12)
        line = "_" * max(7, min(20, 32 // (len(fields) or 1)))
        return t.plain("join.fields").join(t.plain("paper.field", name=name, line=line) for name in fields)

    def _filled_in(self, student: Student) -> str:
        """Her name and number are printed even where the paper has no blank for them."""
        t, usual = self.wording, [self.wording.plain(f"paper.fields.{name}") for name in ("class", "number", "name")]
        own = {name: field_of(student, name) for name in self.heading.fields or ()}
        asked = {meaning_of(name) for name in own}
        known = zip(usual, (student.group, student.number or student.account, student.name), strict=True)
        own |= {name: text for name, text in known if text and meaning_of(name) not in asked}
        fields = (t.plain("paper.field", name=name, line=text or "_" * 8) for name, text in own.items())
        return t.plain("join.fields").join(fields)

    @property
    def owner(self) -> str:
        """For the head of each page: the student's name, or a line for it."""
        return self.student.name or self.student.shown if self.student else "_" * 20

    def named_paper(self, student: Student) -> Document:
        return replace(self, student=student).question_paper

    @property
    def preface(self) -> Flow:
        """The table and the conventions of a paper that is one exercise."""
        return self.setting(0) if self.is_one_exercise else Flow()

    def setting(self, section: int, alone: bool = False) -> Flow:
        """Unless it may be seen `alone`, it does not repeat an earlier section's logarithms."""
        own, text = self.tables[section], self.paper.sections[section].text
        flow = Flow([own_words(text)] * bool(text))
        if tree := self.paper.sections[section].tree:
            flow.append(BareSteps(tree, self.wording).picture(self.wording("drawing.given")))
        if not own:
            return flow
        is_repeat = not alone and any(other and other.has_logarithms_of(own) for other in self.tables[:section])
        return Flow([*flow, *own.setting, *([self.wording("paper.same_logarithms")] if is_repeat else own.logarithms)])

    def printed_givens(self) -> list[str]:
        """By section, as bare text."""
        return [as_terminal_text(self.online.blocks_of(self.online_setting(n))) for n in range(len(self.tables))]

    def solution(self, section: int) -> Blocks:
        if tree := self.paper.sections[section].tree:
            return self.online.blocks_of(BareSteps(tree, self.wording).answers(self.paper.sections[section].items))
        if not (own := self.tables[section]):
            return ()
        if own.is_short:
            return own.whole_solution
        if not self.is_one_exercise:
            return own.solution(_KEY_PAGES - 1)
        answers = self.online.blocks_of(Flow(Flow([group.answer_table, group.notes]) for group in self.groups))
        return own.solution(_KEY_PAGES - page_count(answers, self.online, "answers"))

    def _document(self, part: str) -> Document:
        context = {"layout": self.layout.file, "part": part, "p": self}
        return Document(self.templates, "layout.md.j2", self.title, self.wording, context)

    @cached_property
    def question_paper(self) -> Document:
        return self._document("paper")

    @cached_property
    def tasks(self) -> Document:
        return Document(self.templates, "tasks.md.j2", self.title, self.wording, {"body": Flow(tasks(self))})

    @cached_property
    def key(self) -> Document:
        return self._document("key")

    @cached_property
    def students_answers(self) -> Document:
        return Document(self.templates, "answers.md.j2", self.title, self.wording, {"p": self})

    @cached_property
    def online(self) -> Document:
        """Its parts are the first section's setting and then each question."""
        t, questions = self.wording, []
        for prompts in self.prompts:
            texts = ((item.question.label, prompts.whole(item, alone=True)) for item in prompts.items)
            questions += [t("paper.online_question", number=number, prompt=text) for number, text in texts]
        context = {"setting": Flow([self.introduction, self.online_setting(0)]), "questions": questions}
        return Document(self.templates, "quiz.md.j2", self.title, t, context | {"variant": self.variant})

    def online_setting(self, section: int) -> Flow:
        title = self.paper.sections[section].title
        return Flow(
            [
                self.wording("paper.online_section", title=own_words(title, " ")) if title else None,
                self.setting(section, alone=True),
            ]
        )


def is_chinese(t: Wording) -> bool:
    return t.plain("language.tag").startswith("zh")

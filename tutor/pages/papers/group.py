"""The questions under one heading of a paper. A layout sets these parts out, and docs/templates.md lists them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

from markupsafe import Markup

from tutor.document.blocks import nested
from tutor.document.own_words import own_words
from tutor.document.steps import Flow, Step
from tutor.exams.answers import Filled, Lettered, TrueOrFalse
from tutor.exams.paper.exercise import Item, tidy
from tutor.exams.questions import WordAsk
from tutor.pages.steps.questions.marks import answer_table, bare_tree, key_notes, right_answer, students_answer
from tutor.pages.steps.questions.prompt import Prompts, option_lines
from tutor.pages.steps.questions.scheme import scheme_sentences

if TYPE_CHECKING:
    from tutor.pages.papers.variant import ExamPages


@dataclass(frozen=True)
class QuestionGroup:
    pages: "ExamPages"
    section: int
    """Its section's place, from 0."""
    number: str
    items: Sequence[Item]

    @property
    def _prompts(self) -> Prompts:
        return self.pages.prompts[self.section]

    @property
    def title(self) -> Markup:
        return own_words(self.pages.paper.sections[self.section].title, " ")

    @property
    def marks(self) -> float:
        return tidy(sum(item.question.marks for item in self.items))

    @cached_property
    def each(self) -> float | None:
        """The marks of every question, where all are short and worth the same. A grouped layout's heading says so."""
        marks = {item.question.marks for item in self.items}
        is_short = all(isinstance(item.question.answer, Lettered | TrueOrFalse | Filled) for item in self.items)
        return marks.pop() if self.pages.layout.grouped and self.items[1:] and is_short and len(marks) == 1 else None

    @cached_property
    def _instruction(self) -> Markup | None:
        """How to answer, if it is the same for several questions and so is said once."""
        t = self._prompts.t
        said = {item.ask.instruction(t) if isinstance(item.ask, WordAsk) else None for item in self.items}
        return said.pop() if self.items[1:] and len(said) == 1 else None

    @property
    def setting(self) -> Flow:
        """The teacher's text, the table and the conventions, unless those stand before all the groups."""
        return Flow() if self.pages.is_one_exercise else self.pages.setting(self.section)

    def _numbered(self, items: Sequence[Item], text: object, marks: bool, stem: bool = False) -> Markup:
        """After their number as this layout prints it, and with their marks if those are wanted."""
        t, question = self._prompts.t, items[0].question
        if self.pages.layout.grouped:
            places = [str(self.items.index(item) + 1) for item in items] if self.items[1:] else []
            key, number = "part", ")(".join(places)
        elif items[1:]:
            key, number = "question", question.whole_number
        else:
            key, number = ("part", question.id[-1]) if stem and question.is_part else ("question", question.number)
        if not number:
            return t.paragraph(text)
        key = f"paper.{key}" if marks and self.pages.show_marks and not self.each else f"paper.unmarked.{key}"
        return t(key, number=number, prompt=text, n=tidy(sum(item.question.marks for item in items)))

    @cached_property
    def questions(self) -> Flow:
        steps = (step for _, parts in groupby(self.items, _whole_number) for step in self._question(list(parts)))
        return Flow([self._instruction, *steps])

    def _question(self, parts: list[Item]) -> Iterator[Step]:
        prompts, stem = self._prompts, self._prompts.stem(parts[0])

        def step(item: Item, text: object, lead: Markup | None = None) -> Step:
            id = f"v{self.pages.paper.id}-{item.question.id}"
            return Step("question", id, "question", stem=lead, text=text, lines=item.lines)

        if stem and not parts[0].stem and all(isinstance(item.question.answer, Filled) for item in parts):
            yield step(parts[0], self._numbered(parts, stem, True))  # the blanks of one sentence
            return
        lead = stem
        if stem and not self.pages.layout.grouped:
            lead = prompts.t("paper.unmarked.question", number=_whole_number(parts[0]), prompt=stem)
        for item in parts:
            prompt = prompts.prompt(item, instructed=bool(self._instruction))
            prompt = prompt if parts[1:] else prompts.t.paragraph(stem, prompt)
            text = Flow([self._numbered([item], prompt, True, bool(stem)), *option_lines(item.question.answer)])
            yield step(item, text, lead if parts[1:] and item is parts[0] else None)

    @property
    def answer_table(self) -> object:
        """Each answer with its range, its marks and its steps."""
        return answer_table(self._prompts, self.items, self.pages.show_marks)

    @property
    def scheme(self) -> Flow:
        """The same, as a paragraph for each question."""
        prompts, t = self._prompts, self._prompts.t

        def said(item: Item) -> Markup:
            answer = item.question.answer
            is_plain = self.each and not (isinstance(answer, Lettered) and answer.takes_several)
            marks = self.pages.show_marks and not is_plain and scheme_sentences(prompts, item)
            return self._numbered([item], t.paragraph(right_answer(prompts, item), marks), False)

        return Flow(map(said, self.items))

    @property
    def _ends_its_section(self) -> bool:
        return self.items[-1] is self.pages.paper.sections[self.section].items[-1]

    @property
    def notes(self) -> Flow:
        """For the marker: the section's tree, its rules and its known mistakes."""
        return key_notes(self._prompts, self.pages.show_marks) if self._ends_its_section else Flow()

    @property
    def students_answers(self) -> Flow:
        prompts = self._prompts
        answers = (
            Flow([self._numbered([i], prompts.whole(i), False), students_answer(prompts, i)]) for i in self.items
        )
        return Flow([*answers, bare_tree(prompts) if self._ends_its_section else None])

    @property
    def solution(self) -> Flow:
        """The section's working, after its last group."""
        blocks = self.pages.solution(self.section) if self._ends_its_section else ()
        return Flow(blocks if self.pages.is_one_exercise else nested(blocks, f"s{self.section + 1}-"))


def _whole_number(item: Item) -> str:
    return item.question.whole_number

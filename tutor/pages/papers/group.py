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
from tutor.exams.paper.exercise import Item, tidy
from tutor.pages.steps.questions.marks import answer_table, bare_tree, key_notes, right_answer, students_answer
from tutor.pages.steps.questions.prompt import Prompts, option_lines
from tutor.pages.steps.questions.scheme import scheme_sentences

if TYPE_CHECKING:
    from tutor.pages.papers.variant import ExamPages


@dataclass(frozen=True)
class Group:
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

    @property
    def setting(self) -> Flow:
        """The teacher's text, the table and the conventions, unless those stand before all the groups."""
        return Flow() if self.pages.is_one_exercise else self.pages.setting(self.section)

    def _numbered(self, item: Item, text: object, marks: bool, stem: bool = False) -> Markup:
        """After its number as this layout prints it beside a question, and with its marks if those are wanted."""
        t, question = self._prompts.t, item.question
        if self.pages.layout.grouped:
            key, number = "part", str(self.items.index(item) + 1) if self.items[1:] else ""
        else:
            key, number = ("part", question.id[-1]) if stem and question.is_part else ("question", question.number)
        if not number:
            return t.paragraph(text)
        key = f"paper.{key}" if marks and self.pages.show_marks else f"paper.unmarked.{key}"
        return t(key, number=number, prompt=text, n=question.marks)

    @cached_property
    def questions(self) -> Flow:
        return Flow(step for _, parts in groupby(self.items, _whole_number) for step in self._question(list(parts)))

    def _question(self, parts: list[Item]) -> Iterator[Step]:
        prompts, stem, number = self._prompts, self._prompts.stem(parts[0]), _whole_number(parts[0])
        lead = (
            stem
            if self.pages.layout.grouped
            else stem and prompts.t("paper.unmarked.question", number=number, prompt=stem)
        )
        for item in parts:
            prompt = prompts.prompt(item) if parts[1:] else prompts.t.paragraph(stem, prompts.prompt(item))
            text = Flow([self._numbered(item, prompt, True, bool(stem)), *option_lines(item.question.answer)])
            first = lead if parts[1:] and item is parts[0] else None
            yield Step(
                "question",
                f"v{self.pages.paper.id}-{item.question.id}",
                "question",
                stem=first,
                text=text,
                lines=item.lines,
            )

    @property
    def answer_table(self) -> object:
        """Each answer with its range, its marks and its steps."""
        return answer_table(self._prompts, self.items, self.pages.show_marks)

    @property
    def scheme(self) -> Flow:
        """The same, as a paragraph for each question."""
        prompts, t = self._prompts, self._prompts.t
        sentences = (scheme_sentences(prompts, item) if self.pages.show_marks else None for item in self.items)
        texts = (
            t.paragraph(right_answer(prompts, item), more) for item, more in zip(self.items, sentences, strict=True)
        )
        return Flow(self._numbered(item, text, False) for item, text in zip(self.items, texts, strict=True))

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
        answers = (Flow([self._numbered(i, prompts.whole(i), False), students_answer(prompts, i)]) for i in self.items)
        return Flow([*answers, bare_tree(prompts) if self._ends_its_section else None])

    @property
    def solution(self) -> Flow:
        """The section's working, after its last group."""
        blocks = self.pages.solution(self.section) if self._ends_its_section else ()
        return Flow(blocks if self.pages.is_one_exercise else nested(blocks, f"s{self.section + 1}-"))


def _whole_number(item: Item) -> str:
    return item.question.whole_number

"""Marks that were given on paper for a whole question, 大题 or part of the paper, with none for what is in it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tutor.exams.answers import ByHand
from tutor.exams.key import Key, Question, VariantKey
from tutor.exams.marking.sheets.headings import QuestionColumns, names_the_whole, section_id
from tutor.messages import Message, translated
from tutor.table import Grid

WHOLE = "whole"
"""What such a question `asks`."""


def in_whole_questions(key: Key, header: Sequence[str]) -> Key:
    """The key with one question in place of each set of them that has one column for all."""
    own, sections = QuestionColumns(key, Grid("", tuple(header), (), ())).places, set(map(section_id, header))

    def whole_of(question: Question) -> tuple[str, str] | None:
        """The id and the label of the column that takes it in."""
        if (id := f"part{question.section}") in sections:
            return id, str(translated(Message("sheet.section", n=question.section), key.lang))
        number, bracket, _ = question.label.partition("(")
        return (f"q{number}", number) if bracket and any(names_the_whole(h, number) for h in header) else None

    wholes = {question.id: whole_of(question) for question in key.variants[0].all_questions}
    in_parts = {whole for id, whole in wholes.items() if id in own}
    wholes = {id: whole for id, whole in wholes.items() if whole and whole not in in_parts}

    def questions(variant: VariantKey) -> Iterator[Question]:
        for whole, group in groupby(variant.all_questions, lambda question: wholes.get(question.id)):
            parts = list(group)
            yield from [_as_one(parts, *whole)] if whole else parts

    variants = (replace(each, questions=tuple(questions(each)), by_hand=()) for each in key.variants)
    return replace(key, variants=tuple(variants)) if wholes else key


def _as_one(parts: Sequence[Question], id: str, label: str) -> Question:
    marks = round(sum(part.marks for part in parts), 6)
    return Question(id, WHOLE, marks, ByHand(shown=""), section=parts[0].section, printed=label)

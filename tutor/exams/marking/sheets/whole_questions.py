"""Marks that were given on paper for a whole question or 大题, with none for its parts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tutor.exams.answers import ByHand
from tutor.exams.key import Key, Question, VariantKey
from tutor.exams.marking.sheets.headings import QuestionColumns, names_the_whole
from tutor.table import Grid

WHOLE = "whole"
"""What such a question `asks`."""


def in_whole_questions(key: Key, header: Sequence[str]) -> Key:
    """The key with one question in place of each set of parts that has one column for them all."""
    own = QuestionColumns(key, Grid("", tuple(header), (), ())).places
    wholes = {
        number
        for number, parts in _by_number(key.variants[0])
        if parts[1:] and own.keys().isdisjoint(q.id for q in parts) and any(names_the_whole(h, number) for h in header)
    }

    def questions(variant: VariantKey) -> Iterator[Question]:
        for number, parts in _by_number(variant):
            marks, section = round(sum(part.marks for part in parts), 6), parts[0].section
            whole = Question(f"q{number}", WHOLE, marks, ByHand(shown=""), section=section, printed=number)
            yield from [whole] if number in wholes else parts

    variants = (replace(each, questions=tuple(questions(each)), by_hand=()) for each in key.variants)
    return replace(key, variants=tuple(variants)) if wholes else key


def _by_number(variant: VariantKey) -> Iterator[tuple[str, list[Question]]]:
    """Under the 2 of 2(a), or the 四 of 四(1)."""
    groups = groupby(variant.all_questions, lambda question: question.label.partition("(")[0])
    return ((number, list(parts)) for number, parts in groups)

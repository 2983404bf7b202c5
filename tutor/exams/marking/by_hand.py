"""A cell for a question that a person marks. It holds her mark or, for the tree, the student's tree."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tutor.calculator.working import Working
from tutor.exams.answers import DrawnTree, read_decimal
from tutor.exams.answers.typed import is_cross, says_no_answer, squeeze
from tutor.exams.key import Question, VariantKey
from tutor.exams.marking.typed_tree import TreeMark, mark_tree
from tutor.messages import Message, TutorError

Workings = Callable[[VariantKey, int], Working | None]
"""The table of a variant's section, solved again. None if it has none, or the folder has lost it."""
_MARK = re.compile(r"(?:得分?:?|给)?([-+\d.,]+)(?:分?(?:/|outof)([\d.,]+))?(?:marks?|points?|pts?|分)?\.?")


@dataclass(frozen=True)
class HandMark:
    question: Question
    typed: str
    earned: float | None = None
    """None until a person has decided."""
    tree: TreeMark | None = None
    problem: Message | None = None


def read_mark(typed: str, most: float) -> float | None:
    """Such as 3, 2.5分 or 3/4. A dash or a cross is 0. None for anything else, or more than the most."""
    if is_cross(typed) or (says_no_answer(typed) and "?" not in squeeze(typed)):
        return 0
    if not (written := _MARK.fullmatch(squeeze(typed).lower())):
        return None
    number, out_of = read_decimal(written[1]), read_decimal(written[2] or str(most))
    if number is None or out_of is None or float(out_of) != most:
        return None
    return float(number) if 0 <= number <= out_of else None


def hand_mark(question: Question, typed: str, variant: VariantKey, workings: Workings) -> HandMark:
    if not typed.strip():
        return HandMark(question, "")
    if (earned := read_mark(typed, question.marks)) is not None:
        return HandMark(question, "", earned)
    if _MARK.fullmatch(squeeze(typed).lower()) or not isinstance(question.answer, DrawnTree):
        return HandMark(question, typed, problem=Message("grade.no_mark", typed=typed, marks=question.marks))
    if not (working := workings(variant, question.section)):
        return HandMark(question, typed, problem=Message("grade.no_table", file=variant.tables[question.section - 1]))
    try:
        tree = mark_tree(typed, question, working, question.answer.by_steps)
    except TutorError as error:
        return HandMark(question, typed, problem=error.args[0])
    return HandMark(question, typed, tree.earned, tree)

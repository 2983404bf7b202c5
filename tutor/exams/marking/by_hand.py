"""A cell for a question that a person marks. It holds her mark or, for the tree, the student's tree."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tutor.calculator.working import Working
from tutor.exams.answers import DrawnTree, read_decimal
from tutor.exams.answers.typed import says_no_answer, squeeze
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


def hand_mark(question: Question, typed: str, variant: VariantKey, workings: Workings) -> HandMark:
    if not typed.strip():
        return HandMark(question, "")
    if says_no_answer(typed) and "?" not in typed:
        return HandMark(question, "", 0)
    if written := _MARK.fullmatch(squeeze(typed).lower()):
        number, most = read_decimal(written[1]), read_decimal(written[2] or str(question.marks))
        if number is not None and most and float(most) == question.marks and 0 <= number <= most:
            return HandMark(question, "", float(number))
    if written or not isinstance(question.answer, DrawnTree):
        return HandMark(question, typed, problem=Message("grade.no_mark", typed=typed, marks=question.marks))
    if not (working := workings(variant, question.section)):
        return HandMark(question, typed, problem=Message("grade.no_table", file=variant.tables[question.section - 1]))
    try:
        tree = mark_tree(typed, question, working, question.answer.by_steps)
    except TutorError as error:
        return HandMark(question, typed, problem=error.args[0])
    return HandMark(question, typed, tree.earned, tree)

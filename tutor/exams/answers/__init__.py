"""Answers, each of which reads and marks what a student typed. Exports and practice pages know nothing else."""

from tutor.exams.answers.answer import Answer, ByHand, DrawnTree, OwnWork, Verdict, Wrong
from tutor.exams.answers.choice import Choice, Class, YesOrNo
from tutor.exams.answers.lettered import Filled, Lettered, TrueOrFalse
from tutor.exams.answers.number import Count, Number, Operand
from tutor.exams.answers.points import Points
from tutor.exams.answers.split import ChosenSplit, SplitOption
from tutor.exams.answers.typed import read_decimal

__all__ = [
    "Answer",
    "ByHand",
    "Choice",
    "ChosenSplit",
    "Class",
    "Count",
    "DrawnTree",
    "Filled",
    "Lettered",
    "Number",
    "Operand",
    "OwnWork",
    "Points",
    "SplitOption",
    "TrueOrFalse",
    "Verdict",
    "Wrong",
    "YesOrNo",
    "read_decimal",
]

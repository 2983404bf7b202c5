"""The kinds of question. A new one is a file here, a name in KINDS, and its wording."""

from tutor.exams.questions.accuracy import Accuracy
from tutor.exams.questions.boosting_round import BoostingRound
from tutor.exams.questions.cut_points import CutPoints
from tutor.exams.questions.impurity import AverageGain, Impurity, NodeMean
from tutor.exams.questions.kind import Ask, Needs
from tutor.exams.questions.prediction import Prediction
from tutor.exams.questions.prune import Prune
from tutor.exams.questions.score import GainScore, RatioScore, RemainderScore, SplitInfoScore
from tutor.exams.questions.split import BestSplit
from tutor.exams.questions.text import FreeText
from tutor.exams.questions.tree import WholeTree

__all__ = ["KINDS", "Ask", "Needs"]

KINDS: dict[str, type[Ask]] = {
    kind.name: kind
    for kind in (
        *(Impurity, NodeMean, AverageGain),
        *(RemainderScore, GainScore, SplitInfoScore, RatioScore),
        BestSplit,
        CutPoints,
        Prediction,
        Accuracy,
        Prune,
        BoostingRound,
        WholeTree,
        FreeText,
    )
}

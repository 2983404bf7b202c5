"""The kinds of question. A new one is a file here, a name in KINDS, and its wording."""

from tutor.exams.questions.accuracy import Accuracy
from tutor.exams.questions.bare_tree import Regions
from tutor.exams.questions.cut_points import CutPoints
from tutor.exams.questions.impurity import AverageGain, Impurity, NodeMean
from tutor.exams.questions.joint_entropy import JointEntropy
from tutor.exams.questions.kind import Ask, Needs, TableAsk, WordAsk
from tutor.exams.questions.models.boosting_round import BoostingRound
from tutor.exams.questions.models.depth import DepthAsk
from tutor.exams.questions.models.forest import ForestAsk
from tutor.exams.questions.models.gradient import GradientAsk
from tutor.exams.questions.models.importance import FeatureImportance
from tutor.exams.questions.models.xgboost import XGBoostAsk
from tutor.exams.questions.prediction import Prediction
from tutor.exams.questions.prune import Prune
from tutor.exams.questions.score import GainScore, RatioScore, RemainderScore, SplitInfoScore
from tutor.exams.questions.split import BestSplit
from tutor.exams.questions.tree import WholeTree
from tutor.exams.questions.words.blank import Blank
from tutor.exams.questions.words.choice import OwnChoice
from tutor.exams.questions.words.concept import Concept
from tutor.exams.questions.words.text import FreeText
from tutor.exams.questions.words.true_false import Statement

__all__ = ["KINDS", "Ask", "Needs", "TableAsk", "WordAsk"]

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
        *(BoostingRound, GradientAsk, XGBoostAsk, ForestAsk),
        *(DepthAsk, FeatureImportance),
        WholeTree,
        Regions,
        JointEntropy,
        *(OwnChoice, Statement, Blank, Concept, FreeText),
    )
}

"""The kinds of question, by what they ask. Each is worded under that name in `paper.ask` and `key.short`."""

from tutor.exams.questions.accuracy import Accuracy
from tutor.exams.questions.by_hand import FreeText, WholeTree
from tutor.exams.questions.cut_points import CutPoints
from tutor.exams.questions.kind import Ask, Kind
from tutor.exams.questions.prediction import Prediction
from tutor.exams.questions.prune import Prune
from tutor.exams.questions.quantity import NodeFigure, Score
from tutor.exams.questions.round import BoostingRound
from tutor.exams.questions.split import BestSplit

__all__ = ["KINDS", "Ask"]

KINDS: dict[str, Kind] = {
    **dict.fromkeys(("impurity", "mean", "average_gain"), NodeFigure()),
    **dict.fromkeys(("remainder", "gain", "split_info", "gain_ratio"), Score()),
    "split": BestSplit(),
    "cut-points": CutPoints(),
    "prediction": Prediction(),
    "accuracy": Accuracy(),
    "prune": Prune(),
    "round": BoostingRound(),
    "tree": WholeTree(),
    "text": FreeText(),
}

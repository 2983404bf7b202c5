"""The steps of each kind of model."""

from collections.abc import Callable
from typing import Protocol

from tutor.calculator.ensembles.boosting import Boosted
from tutor.calculator.ensembles.forest import Forest
from tutor.calculator.ensembles.gradient import GradientBoosted
from tutor.calculator.ensembles.xgboost import XGBoosted
from tutor.calculator.tree.node import Node
from tutor.calculator.working import Ensemble
from tutor.document.blocks import TreeFigure
from tutor.document.pictures.boxes import Box
from tutor.document.steps import Flow
from tutor.pages.steps.ensembles.boosting import BoostingSteps
from tutor.pages.steps.ensembles.forest import ForestSteps
from tutor.pages.steps.ensembles.gradient import GradientSteps
from tutor.pages.steps.ensembles.trees import TreeStage
from tutor.pages.steps.ensembles.xgboost import XGBoostSteps
from tutor.pages.steps.single_tree import TreeSteps
from tutor.pages.steps.view import SolutionView


class ModelSteps(Protocol):
    def solution(self, work: Callable[[SolutionView, Node], object]) -> Flow:
        """All the steps, in order. `work` gives the section of one node."""

    def boxes(self, most_leaves: int) -> list[Box]:
        """The whole model as one picture."""


class EnsembleSteps(ModelSteps, Protocol):
    def stated(self) -> Flow:
        """What a paper must say of the method, so that each question has one right answer."""

    def key_picture(self, count: int) -> TreeFigure:
        """The first so many trees."""

    def stages(self, count: int) -> list[TreeStage]:
        """For the site: the start, each of the first so many trees, and the whole model."""


def steps_of(view: SolutionView) -> ModelSteps:
    ensemble = view.working.ensemble
    return ensemble_steps(view, ensemble) if ensemble else TreeSteps(view)


def ensemble_steps(view: SolutionView, model: Ensemble) -> EnsembleSteps:
    match model:
        case Forest():
            return ForestSteps(view, model)
        case XGBoosted():
            return XGBoostSteps(view, model)
        case GradientBoosted():
            return GradientSteps(view, model)
        case Boosted():
            return BoostingSteps(view, model)

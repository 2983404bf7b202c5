"""Everything that the calculator works out for one table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from tutor.calculator.curve import Curve, curve
from tutor.calculator.ensembles.boosting import Boosted, boost
from tutor.calculator.ensembles.forest import Forest, grow_forest
from tutor.calculator.ensembles.gradient import GradientBoosted
from tutor.calculator.ensembles.xgboost import XGBoosted
from tutor.calculator.evaluation import Evaluation
from tutor.calculator.fitted import Fitted
from tutor.calculator.importance import Importance, TreeImportance
from tutor.calculator.settings import Settings
from tutor.calculator.single_tree import SingleTree, grow_and_prune
from tutor.calculator.smallest import Smallest, check_size, smallest
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.grow import Progress
from tutor.dataset import Dataset, Rows

Ensemble: TypeAlias = Boosted | GradientBoosted | Forest
Model: TypeAlias = SingleTree | Ensemble
"""Each has its `name`, its `first_tree`, the `roots` of all its trees, `predict(rows)` and its part of the `record`."""


@dataclass(frozen=True, eq=False)
class Working:
    dataset: Dataset
    settings: Settings
    model: Model
    new_rows: Rows | None = None
    given: Given | None = None
    """What was dictated of the tree."""
    curve: Curve | None = None
    fitted: Fitted | None = None
    """The scikit-learn model whose tree it is."""
    smallest: Smallest | None = None
    formula: str | None = None
    """That of which the table is the truth table."""

    @property
    def validation(self) -> Rows | None:
        return self.curve.validation if self.curve else self.first_tree.validation

    @cached_property
    def importance(self) -> Importance:
        return Importance(tuple(map(TreeImportance, self.model.roots)))

    def record(self) -> dict[str, object]:
        """What the record has beside the first tree."""
        importance = {"importance": self.importance.shares} if self.settings.importance else {}
        formula = {"formula": self.formula} if self.formula else {}
        parts = filter(None, (self.model, self.curve, self.fitted, self.smallest))
        return {key: value for part in parts for key, value in part.record().items()} | importance | formula

    @property
    def first_tree(self) -> SingleTree:
        """The tree that is worked in full: the only one, or the first of an ensemble."""
        return self.model.first_tree

    @property
    def ensemble(self) -> Ensemble | None:
        return None if isinstance(self.model, SingleTree) else self.model

    @cached_property
    def fit(self) -> Evaluation:
        """On the training table."""
        return self.model.predict(self.dataset)

    @cached_property
    def predicted(self) -> Evaluation | None:
        return self.model.predict(self.new_rows) if self.new_rows else None


def work(
    dataset: Dataset,
    settings: Settings,
    validation: Rows | None = None,
    new_rows: Rows | None = None,
    progress: Progress | None = None,
    given: Given | None = None,
    given_rounds: Mapping[int, Given] | None = None,
) -> Working:
    """`given_rounds` are the trees that are dictated under boosting, by their rounds."""
    model: Model
    if settings.smallest:
        check_size(dataset, settings.splits)
    if settings.forest:
        model = grow_forest(dataset, settings, progress)
    elif settings.boosting:
        model = (XGBoosted if settings.boosting == "xgboost" else GradientBoosted).fit(
            dataset, settings, progress, given_rounds
        )
    elif settings.boost:
        model = boost(dataset, settings, progress, given_rounds)
    else:
        model = grow_and_prune(dataset, settings, None if settings.curve else validation, progress, given)
    errors = (
        curve(model.first_tree.root, validation, progress)
        if settings.curve and (validation or settings.folds)
        else None
    )
    fewest = smallest(model.first_tree.root) if settings.smallest else None
    return Working(dataset, settings, model, new_rows, given, errors, smallest=fewest)

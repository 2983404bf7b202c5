"""The settings that an exam can honour. Any other is refused, so one that is added later is never silently dropped."""

from collections.abc import Mapping
from dataclasses import fields
from fractions import Fraction
from statistics import pvariance
from typing import Any

from tutor.calculator.settings import Settings
from tutor.dataset import Dataset
from tutor.exams.questions.pruning_costs import EXAMINED_RULES
from tutor.messages import flag, refusal
from tutor.options import EXAM, INPUTS, OF_MODELS, READING, STYLE, WRITING

_ANY_VALUE = {"method", "average_gain", "prefer", "max_depth", "min_rows", "digits", "weights", "weka"}
_ANY_VALUE |= {"min_gain", "min_impurity", "penalty", "confidence", "significance", "alpha", "cost", "boost"}
_ANY_VALUE |= {*OF_MODELS, "lambda_", "min_leaf", "scikit_limits"}
_MOST_TREES = 10
"""Of a forest, since the paper prints them."""
_MOST_PLACES = 30
_VALUES = {
    "criterion": ("gain", "gain-ratio", "gini", "error", "squared-error"),
    "splits": ("onehot", "multiway", "one-vs-rest", "subsets"),
    "thresholds": ("midpoint", "observed"),
    "zero_gain": ("split", "stop"),
    "empty_branches": ("keep", "drop"),
    "log_base": ("2", "e", "10"),
    "prune": ("none", "pre", "post", *EXAMINED_RULES),
    "rounding": ("exact", "totals", "stepwise"),
}
"""A setting belongs here once the paper states it, and the kinds and the rules of fairness allow for it."""
_OPTIONS = {*EXAM, *WRITING, *STYLE, *READING, *_ANY_VALUE, *_VALUES, *INPUTS}


def check_options(given: Mapping[str, Any]) -> None:
    for name, value in given.items():
        if name not in _OPTIONS or value not in _VALUES.get(name, (value,)):
            raise refusal("asking.not_honoured", setting=flag(name, value if name in _VALUES else None))


def check_settings(settings: Settings, given: Mapping[str, Any]) -> None:
    """What a method, a book or an example has brought with it."""
    for field in fields(settings):
        value = getattr(settings, field.name)
        if field.name not in _ANY_VALUE and value not in _VALUES.get(field.name, (field.default,)):
            if "method" in given:
                raise refusal("asking.other_method", method=given["method"])
            raise refusal(
                "asking.not_honoured", setting=flag("book", given["book"]) if "book" in given else flag(field.name)
            )
    if (settings.forest or 0) > _MOST_TREES:
        raise refusal("asking.large_forest", cure=flag("forest", _MOST_TREES))
    if not 1 <= settings.digits <= (_MOST_PLACES if settings.regression else 8):
        raise refusal("folder.digits")


def places_for(dataset: Dataset, settings: Settings, digits: int = 4) -> int:
    """Enough decimal places that the variance of a numeric target has so many digits. A small one would round to 0."""
    variance = settings.regression and pvariance(v for v in dataset.target.values if isinstance(v, Fraction))
    enough = (n for n in range(settings.digits, _MOST_PLACES) if not variance or variance * 10**n >= 10 ** (digits - 1))
    return next(enough, _MOST_PLACES)

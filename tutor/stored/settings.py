"""The `settings` of a solution record and of exam.json."""

from fractions import Fraction
from typing import Any

from tutor.calculator.settings import Settings
from tutor.dataset import decimal_text

_OPTIONAL = (
    *("min_leaf", "min_gain", "min_impurity", "penalty", "confidence", "significance", "alpha", "cost"),
    *("boost", "boosting", "learning_rate", "start", "lambda_", "gamma"),
    *("forest", "features", "vote", "seed", "samples", "curve", "folds", "importance", "smallest"),
)


def settings_record(settings: Settings) -> dict[str, Any]:
    optional = {name.rstrip("_"): getattr(settings, name) for name in _OPTIONAL}
    return {
        "method": settings.method,
        "criterion": settings.criterion,
        "splits": settings.splits,
        "thresholds": settings.thresholds,
        "average_gain": settings.average_gain,
        "zero_gain": settings.zero_gain,
        "empty_branches": settings.empty_branches,
        "log_base": settings.log_base,
        "prefer": list(settings.prefer),
        "max_depth": settings.max_depth,
        "min_rows": settings.min_rows,
        "prune": settings.prune,
        "digits": settings.digits,
        "rounding": settings.rounding,
    } | {name: decimal_text(value) if isinstance(value, Fraction) else value for name, value in optional.items()}

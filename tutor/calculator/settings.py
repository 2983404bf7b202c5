"""The conventions of a calculation. A method is only a preset of them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from tutor.messages import flag, refusal

_WEKA: dict[str, Any] = {
    "criterion": "gain-ratio",
    "splits": "multiway",
    "average_gain": True,
    "zero_gain": "stop",
    "empty_branches": "keep",
    "log_base": "2",
}
"""The settings that J48 fixes, which no flag may change."""

METHODS: dict[str, dict[str, Any]] = {
    "onehot": {"criterion": "gain", "splits": "onehot"},
    "id3": {"criterion": "gain", "splits": "multiway"},
    "c45": {"criterion": "gain-ratio", "splits": "multiway", "average_gain": True, "zero_gain": "stop"},
    "cart": {"criterion": "gini", "splits": "subsets"},
    "j48": _WEKA | {"weka": True, "thresholds": "observed", "min_rows": 4, "prune": "weka"},
}

_BOOSTED: dict[str, Any] = {"criterion": "error", "max_depth": 1}
"""Laid over the method's preset."""
MOST_ROUNDS = 100

RULES: dict[str, dict[str, Any]] = {
    "pessimistic": {"penalty": Fraction(1, 2)},
    "error-based": {"confidence": Fraction(1, 4)},
    "mdl": {},
    "chi-square": {"significance": Fraction(1, 20)},
    "loss": {"alpha": None},
    "cost-complexity": {"alpha": None, "cost": "impurity"},
    "weka": {"confidence": Fraction(1, 4)},
}
"""The pruning rules that go by the training table, with the defaults of their settings. Each is a file in pruning/."""

MEASURE_OF = {
    "gain": "entropy",
    "gain-ratio": "entropy",
    "gini": "gini",
    "error": "error",
    "squared-error": "squared-error",
}


@dataclass(frozen=True)
class Settings:
    method: str = "onehot"
    criterion: str = "gain"
    splits: str = "onehot"
    thresholds: str = "midpoint"
    average_gain: bool = False
    zero_gain: str = "split"
    empty_branches: str = "keep"
    log_base: str = "2"
    prefer: tuple[str, ...] = ()
    max_depth: int | None = None
    min_rows: int | None = None
    min_gain: Fraction | None = None
    min_impurity: Fraction | None = None
    prune: str = "none"
    penalty: Fraction | None = None
    confidence: Fraction | None = None
    significance: Fraction | None = None
    alpha: Fraction | None = None
    cost: str | None = None
    boost: int | None = None
    digits: int = 3
    rounding: str = "exact"
    weights: str | None = None
    """How a counted table writes its weights, "decimal" or "fraction". It follows from the table, and has no flag."""
    weka: bool = False
    """Whether the tree is grown by J48's rules. It follows from the method."""

    @property
    def measure(self) -> str:
        return MEASURE_OF[self.criterion]

    @property
    def by_ratio(self) -> bool:
        return self.criterion == "gain-ratio"

    @property
    def prunes(self) -> bool:
        """Whether the grown tree may yet be changed."""
        return self.prune != "none" or self.weka

    @property
    def regression(self) -> bool:
        return self.criterion == "squared-error"


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise refusal("options.choice", flag=flag(name), value=repr(value), choices=choices)


def resolve(given: Mapping[str, Any]) -> Settings:
    """Lay the given settings over their method's preset, and refuse those that contradict each other."""
    chosen = METHODS[given.get("method", Settings.method)] | (_BOOSTED if "boost" in given else {}) | dict(given)
    settings = Settings(**RULES.get(chosen.get("prune", ""), {}) | chosen)
    _check_boosting(settings)
    _check_weka(settings)
    if given.get("average_gain") and not settings.by_ratio:
        raise refusal("options.average_gain", criterion=settings.criterion)
    if settings.log_base != Settings.log_base and settings.measure != "entropy":
        raise refusal("options.log_base", criterion=settings.criterion)
    if settings.empty_branches == "drop" and settings.splits != "multiway":
        raise refusal("options.empty_branches")
    _check_pruning(settings)
    return replace(settings, average_gain=settings.average_gain and settings.by_ratio)


def _check_boosting(settings: Settings) -> None:
    """AdaBoost's weights add up to 1, so they count no rows."""
    clashes = {
        flag("method", settings.method): settings.weka,
        flag("prune"): settings.prune != "none" and not settings.weka,
        flag("min_rows"): settings.min_rows and not settings.weka and not settings.regression,
    }
    if settings.boost and any(clashes.values()):
        raise refusal("boosting.alone", flags=[name for name, clash in clashes.items() if clash])


def _check_weka(settings: Settings) -> None:
    if settings.prune == "weka" and not settings.weka:
        raise refusal("pruning.weka_alone")
    if settings.weka:
        changed = [flag(name) for name, value in _WEKA.items() if getattr(settings, name) != value]
        if changed := changed + [flag("prune", "pre")] * (settings.prune == "pre"):
            raise refusal("pruning.not_weka", flags=changed)


def _check_pruning(settings: Settings) -> None:
    own = RULES.get(settings.prune, {})
    for name in dict.fromkeys(name for rule in RULES.values() for name in rule):
        if getattr(settings, name) is not None and name not in own:
            rules = [flag("prune", rule) for rule in RULES if name in RULES[rule]]
            raise refusal("pruning.other_rule", flag=flag(name), rules=rules)
    by_impurity = "alpha" in own and settings.cost != "error"
    if settings.prune != "none" and settings.regression and not by_impurity:
        raise refusal("options.prune_classes", criterion=settings.criterion)
    if settings.prune == "loss" and settings.alpha is None:
        raise refusal("pruning.no_alpha")

"""The conventions of a calculation. A method is only a preset of them."""

from collections.abc import Iterator, Mapping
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
MOST_TREES = 500

BOOSTING: dict[str, dict[str, Any]] = {
    "gradient": {"learning_rate": Fraction(1, 10), "start": None},
    "xgboost": {"learning_rate": Fraction(3, 10), "start": Fraction(1, 2), "lambda_": Fraction(1), "gamma": Fraction()},
}
"""Each kind of gradient boosting, with the defaults of its settings, which are its library's."""
BELONGS_TO = {"boosting": "boost", "features": "forest", "vote": "forest", "folds": "curve"}
"""The settings that mean nothing without another."""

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
    min_leaf: Fraction | None = None
    min_gain: Fraction | None = None
    min_impurity: Fraction | None = None
    prune: str = "none"
    penalty: Fraction | None = None
    confidence: Fraction | None = None
    significance: Fraction | None = None
    alpha: Fraction | None = None
    cost: str | None = None
    boost: int | None = None
    boosting: str | None = None
    """None for AdaBoost and for plain trees on the residuals."""
    learning_rate: Fraction | None = None
    start: Fraction | None = None
    lambda_: Fraction | None = None
    gamma: Fraction | None = None
    forest: int | None = None
    features: int | None = None
    vote: str | None = None
    seed: int | None = None
    samples: tuple[tuple[str, ...], ...] | None = None
    """The row labels of each tree's sample, where they are dictated."""
    curve: bool = False
    folds: int | None = None
    importance: bool = False
    smallest: bool = False
    digits: int = 3
    rounding: str = "exact"
    weights: str | None = None
    """How a counted table writes its weights, "decimal" or "fraction". It follows from the table, and has no flag."""
    weka: bool = False
    """Whether the tree is grown by J48's rules. It follows from the method."""
    scikit_limits: tuple[int, Fraction] | None = None
    """For a fitted model, whose rows are never shared out: the fewest rows in a branch, and its least weight."""
    approximate: bool = False
    """Whether a round of boosting starts from rounded weights or residuals. It follows from the round."""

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


LIKE_ID3: dict[str, Any] = {"method": "id3"}
LIKE_SCIKIT_LEARN = Settings("cart", **METHODS["cart"])


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise refusal("options.choice", flag=flag(name), value=repr(value), choices=choices)


def resolve(given: Mapping[str, Any]) -> Settings:
    """Lay the given settings over their method's preset, and refuse those that contradict each other."""
    given = {"lambda_" if name == "lambda" else name: value for name, value in given.items()}
    chosen = METHODS[given.get("method", Settings.method)] | (_BOOSTED if "boost" in given else {})
    if given.get("boosting") == "xgboost" and chosen["splits"] == "multiway":
        chosen["splits"] = "one-vs-rest"
    chosen |= BOOSTING.get(given.get("boosting", ""), {}) | given
    settings = _with_forest(Settings(**RULES.get(chosen.get("prune", ""), {}) | chosen))
    settings = replace(settings, rounding="exact") if settings.boosting else settings  # no book carries its figures
    _check_models(settings)
    _check_weka(settings)
    if given.get("average_gain") and not settings.by_ratio:
        raise refusal("options.average_gain", criterion=settings.criterion)
    if settings.log_base != Settings.log_base and settings.measure != "entropy":
        raise refusal("options.log_base", criterion=settings.criterion)
    if settings.empty_branches == "drop" and settings.splits != "multiway":
        raise refusal("options.empty_branches")
    _check_pruning(settings)
    return replace(settings, average_gain=settings.average_gain and settings.by_ratio)


def _with_forest(settings: Settings) -> Settings:
    """An exam has a seed of its own, which is no setting unless there is a forest."""
    if settings.samples and settings.forest not in (None, len(settings.samples)):
        raise refusal("models.samples", n=len(settings.samples), forest=flag("forest", settings.forest))
    if not (count := settings.forest or len(settings.samples or ())):
        return replace(settings, seed=None)
    vote = settings.vote or ("mean" if settings.regression else "majority")
    samples = settings.samples and tuple(map(tuple, settings.samples))  # exam.json has them as lists
    return replace(settings, forest=count, samples=samples, vote=vote, seed=settings.seed or 0)


def _check_models(settings: Settings) -> None:
    for name, owner in BELONGS_TO.items():
        if getattr(settings, name) is not None and not getattr(settings, owner):
            raise refusal("models.needs", flag=flag(name), owners=[flag(owner)])
    for name in BOOSTING["xgboost"]:
        if getattr(settings, name) is not None and name not in BOOSTING.get(settings.boosting or "", ()):
            owners = [flag("boosting", kind) for kind in BOOSTING if name in BOOSTING[kind]]
            raise refusal("models.needs", flag=flag(name.rstrip("_")), owners=owners)
    if settings.learning_rate == 0:
        raise refusal("models.rate")
    for owner, others in _clashes(settings):
        if clashes := [other for other, is_set in others.items() if is_set]:
            raise refusal("models.clash", flag=owner, flags=clashes)


def _clashes(s: Settings) -> Iterator[tuple[str, dict[str, object]]]:
    """Each setting that is in force, with those that cannot go with it and whether they are set."""
    weka: dict[str, object] = {flag("method", s.method): s.weka}
    pruned = weka | {flag("prune"): s.prune != "none" and not s.weka}
    if s.boost:
        yield flag("boost"), pruned | {flag(name): getattr(s, name) for name in ("forest", "curve", "importance")}
    if s.boost and not s.boosting and not s.regression:  # AdaBoost's weights add up to 1, so they count no rows
        yield flag("boost"), {flag("min_rows"): s.min_rows, flag("min_leaf"): s.min_leaf}
    if s.boosting:  # whose trees fit residuals, whatever the target
        others: dict[str, object] = {
            flag("criterion", s.criterion): s.criterion not in ("squared-error", _BOOSTED["criterion"])
        }
        yield flag("boosting", s.boosting), {**others, flag("min_impurity"): s.min_impurity}
    if s.boosting == "xgboost":
        yield (
            flag("boosting", s.boosting),
            {flag("splits", s.splits): s.splits == "multiway", flag("min_gain"): s.min_gain},
        )
    if s.forest:
        yield flag("forest"), pruned | {flag("curve"): s.curve}
    if s.vote == "majority":
        yield flag("vote", s.vote), {flag("criterion", s.criterion): s.regression}
    if s.curve:
        yield flag("curve"), pruned
    if s.smallest:
        models = {flag(name): getattr(s, name) for name in ("boost", "forest")}
        yield flag("smallest"), weka | models | {flag("criterion", s.criterion): s.regression}
    if s.min_leaf:
        yield flag("min_leaf"), weka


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

"""The fewest changes of flags under which a given tree is right."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from math import floor
from typing import Any

from tutor.calculator.settings import METHODS, RULES, Settings
from tutor.given.judge import Departure, TreeVerdict
from tutor.messages import TutorError, flag

Changes = dict[str, Any]
_SCORING: dict[str, tuple[object, ...]] = {
    "criterion": ("gain", "gain-ratio", "gini", "error"),
    "splits": ("multiway", "onehot", "subsets", "one-vs-rest"),
    "average_gain": (True, False),
}
_MOST_FLAGS = 3


def explanations(verdict: TreeVerdict, settings_under: Callable[[Changes], Settings]) -> tuple[str, ...]:
    """Each is one way, as it would be typed. `settings_under` lays changes over the user's own options."""
    if verdict.right:
        return ()
    seen, regression = {verdict.settings}, verdict.settings.regression
    has_categories = any(column.categories for column in verdict.dataset.features)

    def departures(settings: Settings) -> Iterator[Departure]:
        validation = verdict.validation if settings.prune == verdict.settings.prune else None
        return (
            node.kind for node in TreeVerdict(verdict.given, verdict.dataset, settings, validation).walk() if node.kind
        )

    def in_effect(settings: Settings) -> Settings:
        """Many changes come to the same thing on one table, and each walk down a large tree is slow."""
        settings = replace(settings, method="")
        return settings if has_categories else replace(settings, splits="onehot", empty_branches="keep")

    @cache
    def picks_the_same_tests(settings: Settings) -> bool:
        return Departure.NOT_BEST not in departures(settings)

    @cache
    def is_right(settings: Settings) -> bool:
        return not any(departures(settings))

    @cache
    def chooses_alike(scoring: int) -> bool:
        """Or else no stopping rule can help."""
        with suppress(TutorError):
            settings = replace(settings_under(scorings[scoring]), prune="none")
            return settings.regression == regression and picks_the_same_tests(in_effect(settings))
        return False

    def explains(changes: Changes) -> bool:
        with suppress(TutorError):  # the flags contradict each other, or the table is too large for them
            settings = settings_under(changes)
            if settings not in seen and settings.regression == regression:
                seen.add(settings)
                return is_right(in_effect(settings))
        return False

    scorings, stoppings = list(_scorings()), list(_stoppings(verdict))
    for size in range(1, _MOST_FLAGS + 1):
        ways = (
            scoring | stopping
            for (place, scoring), stopping in product(enumerate(scorings), stoppings)
            if len(scoring) + len(stopping) == size
            # A pruning rule costs a whole tree, so it is tried only with the user's own criterion.
            and (stopping.get("prune", "none") == "none" or not scoring)
            and (not stopping or ("method" in scoring and "prune" in stopping) or chooses_alike(place))
        )
        if found := tuple(map(_typed, filter(explains, ways))):
            return found
    return ()


def _scorings() -> Iterator[Changes]:
    yield {}
    yield from ({"method": method} for method in METHODS)
    for size in 1, 2, 3:
        for names in combinations(_SCORING, size):
            yield from (dict(zip(names, values, strict=True)) for values in product(*map(_SCORING.__getitem__, names)))


def _stoppings(verdict: TreeVerdict) -> Iterator[Changes]:
    """A limit is tried at the one value that the tree suggests."""
    splits = [node.node for node in verdict.nodes if node.test]
    rules: list[Changes] = [{"zero_gain": "stop"}, {"zero_gain": "split"}]
    rules.append({"max_depth": max((node.depth + 1 for node in splits), default=0)})
    rules += [{"min_rows": floor(min(node.weight for node in splits))}] if splits else []
    yield {}
    yield from rules
    early = verdict.settings.prunes or all(node.kind is Departure.STOPPED_EARLY for node in verdict.findings)
    yield from ({"prune": rule} for rule in ("none", *(RULES if early else ())))
    yield {"empty_branches": "drop"}
    yield from (rule | {"empty_branches": "drop"} for rule in rules)
    yield from (a | b for a, b in combinations(rules, 2) if a.keys() != b.keys())


def _typed(changes: Changes) -> str:
    return " ".join(flag(name, value) for name, value in changes.items())

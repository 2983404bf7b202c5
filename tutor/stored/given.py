"""A dictated tree in exam.json, with which `grade` solves a section's table again."""

from fractions import Fraction
from typing import Any

from tutor.calculator.tree.given import Given, GivenTest
from tutor.calculator.tree.splits import SplitKind


def given_record(given: Given) -> dict[str, Any]:
    if not (test := given.test):
        return {"number": str(given.outcome)} if isinstance(given.outcome, Fraction) else {"class": given.outcome}
    threshold = None if test.threshold is None else str(test.threshold)
    record = {"position": test.position, "kind": test.kind, "threshold": threshold, "slack": str(test.slack)}
    branches = [[side, given_record(branch)] for side, branch in given.branches.items()]
    return record | {"categories": test.categories, "strict": test.strict, "branches": branches}


def read_given(record: dict[str, Any]) -> Given:
    if "position" not in record:
        return Given(outcome=Fraction(record["number"]) if "number" in record else record["class"])
    kind, threshold = (
        record["kind"] and SplitKind(record["kind"]),
        record["threshold"] and Fraction(record["threshold"]),
    )
    test = GivenTest(
        record["position"], kind, threshold, tuple(record["categories"]), record["strict"], Fraction(record["slack"])
    )
    return Given(test, {side: read_given(branch) for side, branch in record["branches"]})

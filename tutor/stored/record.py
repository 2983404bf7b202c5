"""The solution record, version 1. docs/formats.md says what each key means, and they keep that meaning."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from io import BytesIO
from math import gcd
from typing import Any

from tutor.calculator.ensembles.xgboost import Similarity
from tutor.calculator.evaluation import Evaluation
from tutor.calculator.numbers.exact import Real
from tutor.calculator.numbers.formula import Formula, constant
from tutor.calculator.numbers.quantities import Quantity, SquaredError
from tutor.calculator.pruning.chi_square import ChiSquareTest
from tutor.calculator.pruning.cost_complexity import Path
from tutor.calculator.pruning.rule import Decision, Pass
from tutor.calculator.pruning.validation import Pruning
from tutor.calculator.pruning.weka import Raising
from tutor.calculator.settings import Settings
from tutor.calculator.tree.candidates import Branch, Candidate
from tutor.calculator.tree.grow import Progress
from tutor.calculator.tree.measures import Tally
from tutor.calculator.tree.node import Node
from tutor.calculator.tree.predict import walk
from tutor.calculator.working import Working
from tutor.dataset import Count, Value, decimal_text
from tutor.messages import Message, refusal
from tutor.stored.exact_text import exact_text
from tutor.stored.settings import settings_record

FORMAT = "tree-tutor/solution"
VERSION = 1
MAX_BYTES = 400_000_000

Json = dict[str, Any]


def to_json(working: Working, progress: Progress | None = None) -> bytes:
    """In UTF-8, and one node to a line, so that a large record is never held as objects all at once."""
    tree = working.first_tree
    nodes = list(tree.root.walk())
    others = working.ensemble.roots if working.ensemble else ()
    _check_size(working, [*nodes, *(node for root in others for node in root.walk())])
    places = {node.number: place for place, node in enumerate(nodes)}
    dataset = working.dataset
    with _long_integers():
        head: Json = {
            "format": FORMAT,
            "version": VERSION,
            "target": dataset.target.name,
            "classes": dataset.target.categories,
            "features": [{"name": c.name, "type": "numeric" if c.numeric else "categorical"} for c in dataset.features],
            "settings": settings_record(working.settings),
            "training": None if working.settings.regression else _score(working.fit),
            "pruning": _pruning(working, places),
            "prediction": working.predicted and _prediction(working.predicted, tree.root, places),
        }
        if working.settings.weka:
            head["collapsed"] = [decision.node.number for decision in tree.passes[0].decisions]
        if weights := dataset.weights:
            head |= {"class_counts": weights.columns} if weights.by_class else {"weight": weights.columns[0]}
        head |= working.record()
        text = BytesIO()  # joining a list of lines would hold the record twice
        text.write(b"{")
        text.writelines(b"%b: %b,\n " % (_dump(key), _dump(value)) for key, value in head.items())
        text.write(b'"nodes": [')
        task = Message("progress.record")
        for done, node in enumerate(nodes, start=1):
            text.writelines((b",\n  " if done > 1 else b"\n  ", _dump(_node(node, places))))
            if progress:
                progress(task, done / len(nodes))
    text.write(b"\n ]}\n")
    return text.getvalue()


def quantity_record(quantity: Quantity) -> Json:
    if quantity.settings.approximate or (isinstance(quantity, Formula) and quantity.approximate):
        return {"exact": None, "value": quantity.value, "shown": quantity.shown}
    exact, value, rounded = _figures(quantity.number, quantity.settings.digits)
    return {"exact": exact, "value": value, "shown": quantity.shown if quantity.carried else rounded}


@lru_cache(maxsize=1024)  # equal entropies share one number
def _figures(number: Real, digits: int) -> tuple[str, float, str]:
    return exact_text(number), float(number), number.fixed(digits)


def _count(count: Count) -> int | float:
    return int(count) if count.denominator == 1 else float(count)


def _value(value: Value) -> str | None:
    return decimal_text(value) if isinstance(value, Fraction) else value


@lru_cache(maxsize=256)
def _weight(part: int, scale: int) -> str:
    common = gcd(part, scale)
    return f"{part // common}/{scale // common}" if scale > common else str(part // common)


def _group(group: Node | Branch) -> Json:
    impurity, sample = group.impurity, group.sample
    tally, classes = (
        group.tally if isinstance(group, Branch) else sample.tally,
        sample.problem.dataset.target.categories,
    )
    record = {
        "weight": _weight(sample.problem.measure.weight(tally), sample.scale),
        "counts": {name: _weight(count, sample.scale) for name, count in zip(classes, tally, strict=False)},
        "impurity": quantity_record(impurity),
    }
    if isinstance(impurity, Similarity):
        record["similarity"] = record["impurity"]
    return record | (
        {"mean": quantity_record(impurity.mean)} if isinstance(impurity, SquaredError) and group.weight else {}
    )


def _candidates(node: Node) -> Iterator[Json]:
    """At a small node, many branches have the same tally, and many candidates the same branches."""
    groups: dict[Tally, Json] = {}
    scores: dict[object, Json] = {}

    def group(branch: Branch) -> Json:
        return groups.get(branch.tally) or groups.setdefault(branch.tally, _group(branch))

    for candidate in node.list_candidates():
        alike = tuple(sorted(filter(any, candidate.tallies))), candidate.cuts
        yield {
            "feature": candidate.feature,
            "threshold": _value(candidate.threshold),
            "values": candidate.values,
            "branches": [
                {"label": sign} | group(x) for sign, x in zip(candidate.split.signs, candidate.branches, strict=True)
            ],
        } | (scores.get(alike) or scores.setdefault(alike, _scores(candidate, group)))


def _scores(candidate: Candidate, group: Callable[[Branch], Json]) -> Json:
    record: Json = {"remainder": quantity_record(candidate.remainder), "gain": quantity_record(candidate.gain)}
    if candidate.cuts:
        record |= {"cuts": candidate.cuts, "net_gain": quantity_record(candidate.net_gain)}
    if candidate.has_missing:
        record["known"] = group(candidate.known)
    if candidate.split_info and candidate.gain_ratio:
        record |= {
            "split_info": quantity_record(candidate.split_info),
            "gain_ratio": quantity_record(candidate.gain_ratio),
        }
    return record


def _node(node: Node, places: dict[int, int]) -> Json:
    record: Json = {"rows": node.rows} | _group(node)
    if any(weight != node.sample.scale for weight in node.sample.weights):
        record["weights"] = [_weight(weight, node.sample.scale) for weight in node.sample.weights]
    record |= {
        "prediction": _value(node.prediction),
        "stop": node.stop,
        "candidates": list(_candidates(node)),
        "chosen": node.chosen and node.chosen.index,
        "tied": [candidate.index for candidate in node.tied],
        "children": [places[child.number] for child in node.children],
    }
    if node.choice and node.sample.drawn:
        record["drawn"] = [feature.column.name for feature in node.sample.drawn]
    if node.given:
        record["given"] = True
    if node.choice and node.choice.winner.gain_ratio:
        record["competing"] = [tie[0].index for tie in node.choice.competing]
        record["average_gain"] = node.choice.average and quantity_record(node.choice.average)
    return record


def _as_json(value: object) -> object:
    """For what a model puts in its record as it is: a quantity, a count, or a tree by its root."""
    if isinstance(value, Quantity):
        return quantity_record(value)
    if isinstance(value, Fraction):
        return _count(value)
    assert isinstance(value, Node)
    nodes = list(value.walk())
    places = {node.number: place for place, node in enumerate(nodes)}
    return [_node(node, places) for node in nodes]


_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_as_json)


def _score(evaluation: Evaluation) -> Json:
    classes = evaluation.classes
    confusion = {
        actual: {guess: _count(evaluation.confusion[actual, guess]) for guess in classes} for actual in classes
    }
    return {"correct": _count(evaluation.correct), "total": _count(evaluation.total), "confusion": confusion}


def _prediction(evaluation: Evaluation, root: Node, places: dict[int, int]) -> Json:
    target = evaluation.rows.target
    rows: list[Json] = []
    for row, label in enumerate(evaluation.rows.labels):
        steps = walk(root, evaluation.rows, row).steps
        rows.append(
            {
                "row": label,
                "prediction": _value(evaluation.predictions[row]),
                "actual": _value(target.values[row]) if target else None,
                "steps": [{"node": places[s.node.number], "turn": s.turn, "weight": str(s.weight)} for s in steps],
                **evaluation.record(row),
            }
        )
    if not target:
        return {"rows": rows}
    if target.numeric:
        return {"rows": rows, "squared_error": float(evaluation.squared_error)}
    return (
        {"rows": rows}
        | _score(evaluation)
        | _by_class(evaluation, replace(root.sample.problem.settings, approximate=False))
    )


def _by_class(evaluation: Evaluation, settings: Settings) -> Json:
    scores: Json = {"precision": {}, "recall": {}, "f1": {}}
    for name in evaluation.classes:
        for key, (part, whole) in evaluation.score(name).ratios.items():
            scores[key][name] = quantity_record(constant(settings, Fraction(part, whole))) if whole else None
    return scores


def _pruning(working: Working, places: dict[int, int]) -> Json | None:
    tree = working.first_tree
    if tree.pruning:
        return _by_validation(tree.pruning) | {
            "unpruned": _unpruned(tree.worked_root if tree.passes else tree.pruning.before, places)
        }
    if working.settings.prune == "none":
        return None
    return _by_rule(tree.passes[-1]) | {"unpruned": _unpruned(tree.worked_root, places)}


def _by_rule(made: Pass) -> Json:
    record: Json = {"rule": made.rule.name, "decisions": [*map(_decision, made.decisions)]}
    if costs := made.costs:
        record |= {"cost_before": quantity_record(costs[0]), "cost_after": quantity_record(costs[1])}
    if isinstance(made, Path):
        path: list[Json] = [
            {
                "alpha": quantity_record(stage.alpha),
                "leaves": stage.leaves,
                "cut": [link.number for link in stage.links],
            }
            for stage in made.stages
        ]
        for stage, score in zip(path, made.scores, strict=False):
            stage["squared_error" if made.rule.settings.regression else "correct"] = _count(score)
        record |= {"path": path, "chosen": made.chosen}
    return record


def _decision(decision: Decision) -> Json:
    record = {"node": decision.node.number, **{name: quantity_record(cost) for name, cost in decision.costs.items()}}
    if isinstance(decision, ChiSquareTest):
        record["degrees_of_freedom"] = decision.freedom
    if isinstance(decision, Raising):
        record |= {"branch": decision.side, "raised": decision.verdict == "raise"}
    return record | {"cut": decision.cut}


def _unpruned(root: Node, places: dict[int, int]) -> list[Json]:
    return [
        {
            "rows": node.rows,
            "split": node.chosen and str(node.chosen.split),
            "branches": node.chosen.split.signs if node.chosen else [],
            "prediction": _value(node.prediction),
            "children": [child.number for child in node.children],
            "kept_as": places.get(node.number),
        }
        for node in root.walk()
    ]


def _by_validation(pruning: Pruning) -> Json:
    decisions = [
        {
            "node": d.node.number,
            "correct_as_leaf": _count(d.as_leaf),
            "correct_as_split": _count(d.as_split),
            "cut": d.cut,
        }
        for d in pruning.decisions
    ]
    return {
        "total": _count(pruning.validation.total),
        "correct_before": _count(pruning.correct_before),
        "correct_after": _count(pruning.correct_after),
        "decisions": decisions,
    }


def _check_size(working: Working, nodes: list[Node]) -> None:
    size = 0
    for node in nodes:
        digits = node.sample.scale.bit_length() * 3 // 10
        size += len(node.sample.rows) * (10 + digits)
        for candidate in node.choice.leaders if node.choice else ():
            size += len(candidate.tallies) * 100  # multiway candidates are few, but may be wide
        if node.choice:
            size += node.choice.size * (500 + (200 + 50 * digits) * len(node.sample.tally))
    if size > MAX_BYTES:
        raise refusal("limits.record", table=working.dataset.name, size=f"{size // 10**6:,}", most=MAX_BYTES // 10**6)


def _dump(value: object) -> bytes:
    return _ENCODER.encode(value).encode()


@contextmanager
def _long_integers() -> Iterator[None]:
    """Lift Python's limit on the digits of a printed integer, which exact weights can pass."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)

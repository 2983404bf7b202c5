"""The record of a tree with no table, version 1. docs/logic.md says what each key means, and they keep that meaning."""

import json
from fractions import Fraction

from tutor.calculator.bare_tree import BareTree
from tutor.dataset import Value, decimal_text

FORMAT = "tree-tutor/drawing"
VERSION = 1


def _text(value: Value) -> str | None:
    return decimal_text(value) if isinstance(value, Fraction) else value


def drawing_json(tree: BareTree) -> bytes:
    columns, labels = tree.columns, tree.rows.labels if tree.rows else ()
    nodes = [
        {
            "feature": node.chosen and node.chosen.feature,
            "threshold": node.chosen and _text(node.chosen.threshold),
            "branches": node.chosen.split.signs if node.chosen else [],
            "children": [child.number for child in node.children],
            "prediction": None if node.children else _text(node.prediction),
        }
        for node in tree.root.walk()
    ]
    rows = [
        {"row": label, "prediction": _text(route.prediction), "path": route.conditions, "node": route.end.number}
        for label, route in zip(labels, tree.routes, strict=True)
    ]
    record = {
        "format": FORMAT,
        "version": VERSION,
        "target": columns.target.name,
        "classes": columns.target.categories,
        "features": [{"name": c.name, "type": "numeric" if c.numeric else "categorical"} for c in columns.features],
        "formula": tree.formula,
        "nodes": nodes,
        "prediction": {"rows": rows} if rows else None,
    }
    return (json.dumps(record, ensure_ascii=False) + "\n").encode()

"""Simulated students. They work in floats from the oracle's rows, and share nothing with the product."""

import math
from fractions import Fraction

from tests.exams.folder import name_of
from tests.oracle import Oracle

LOGARITHMS = ["calculator", "table", "log10", "ln", "log10 at the end", "ln at the end"]


def student(oracle, rng, logarithms=None, shortcut=None):
    """Keeps one habit: she rounds or truncates, at some of the steps. The shortcut is 2pq, or log n − Σ c log c / n."""
    scale, base = 10**oracle.digits, math.e if oracle.log_base == "e" else int(oracle.log_base)
    way = rng.choice([lambda x: math.floor(x + 0.5), math.floor])
    steps = {"result", *(step for step in ("share", "log", "term") if rng.random() < 0.7)}
    logarithms = logarithms or rng.choice(LOGARITHMS if base == 2 else LOGARITHMS[:2])
    shortcut = rng.random() < 0.3 if shortcut is None else shortcut
    key = {"log10": 10, "ln": math.e}.get(logarithms.split()[0], base)
    late = logarithms.endswith("end")

    def note(x, step="result"):
        return math.copysign(way(round(abs(x) * scale, 8)), x) / scale if step in steps else x

    divisor = note(math.log(base, key), "log")

    def log(x):
        if logarithms == "table":
            return round(math.log(x, base), oracle.digits + 1)
        return note(math.log(x, key), "log") if late else note(note(math.log(x, key), "log") / divisor, "log")

    def entropy(sizes):
        n, sizes = sum(sizes), [k for k in sizes if k]
        if len(sizes) == 1:
            return 0
        shares = [note(k / n, "share") for k in sizes]
        logs = [log(k) - log(n) for k in sizes] if logarithms == "table" else map(log, shares)
        if shortcut:
            total = log(n) - note(sum(k * log(k) for k in sizes) / n, "term")
        else:
            total = sum(note(-p * x, "term") for p, x in zip(shares, logs, strict=True))
        return note(total / divisor if late else total)

    def impurity(part):
        sizes = [int(n) for n in oracle.counts(part).values()]
        shares = [note(k / len(part), "share") for k in sizes]
        if oracle.criterion == "gini" and shortcut and len(sizes) == 2:
            return note(2 * shares[0] * shares[1])
        if oracle.criterion == "gini":
            return note(1 - sum(note(p * p, "term") for p in shares))
        return note(1 - max(shares)) if oracle.criterion == "error" else entropy(sizes)

    impurities = {}

    def work(node, test):
        figures = {"impurity": impurities.setdefault(node, impurity(node.part))}
        if test:
            shares = [(note(len(part) / len(node.part), "share"), part) for part in test.parts if part]
            figures["remainder"] = note(sum(note(share * impurity(part), "term") for share, part in shares))
            figures["gain"] = note(figures["impurity"] - figures["remainder"])
            if test.split_info:
                figures["split_info"] = entropy([len(part) for part in test.parts])
                figures["gain_ratio"] = note(figures["gain"] / figures["split_info"])
        return {name: Fraction(f"{figure:.10f}") for name, figure in figures.items()}

    return work


def numeric_questions(variant, nodes):
    for question in variant["questions"]:
        if "answer" in question:
            node = nodes[tuple(question["rows"])]
            yield question, node, next((t for t in node.candidates if name_of(t) == question.get("candidate")), None)


def sheet(variant, nodes, first_hand, places=3):
    """`first_hand` gives each figure that is worked from the table. The rest follow from those as written."""
    answers, written, scores = {"variant": variant["id"]}, {}, {}

    def own(asks, node, test):
        if (asks, node, test) not in written:
            if asks == "gain":
                figure = own("impurity", node, None) - own("remainder", node, test)
            elif asks == "gain_ratio":
                figure = own("gain", node, test) / (own("split_info", node, test) or 1)
            else:
                figure = first_hand(asks, node, test)
            written[asks, node, test] = round(float(figure), places)
        return written[asks, node, test]

    for question, node, test in numeric_questions(variant, nodes):
        figure = own(question["asks"], node, test)
        answers[question["id"]] = f"{figure:.{places}f}"
        if test:
            scores.setdefault(node, {})[name_of(test)] = -figure if question["asks"] == "remainder" else figure
    for question in variant["questions"]:
        if question["asks"] == "split" and (tried := scores.get(nodes[tuple(question["rows"])])):
            answers[question["id"]] = max(tried, key=tried.get)
    return answers


def misreading(oracle, row, column, value):
    """Works exactly, but has one cell wrong."""
    wrong = Oracle.__new__(Oracle)
    vars(wrong).update(vars(oracle), rows=[r | {column: value} if at == row else r for at, r in enumerate(oracle.rows)])

    def first_hand(asks, node, test):
        if not test:
            return wrong.impurity(node.part)
        parts = [[(at, w) for at, w in node.part if test.branch(wrong.rows[at]) == b] for b in range(len(test.parts))]
        if asks == "split_info":
            return wrong.entropy([Fraction(len(part)) for part in parts])
        return wrong.remainder(parts, [wrong.impurity(part) for part in parts])

    return first_hand

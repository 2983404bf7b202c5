"""The numbers of the bank's computed questions.

Each function draws the values that its question names, and the four options. The first of those is right, and the
others come from the mistakes that the question's reasons explain, in that order.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random

from tutor.dataset import decimal_text

Figures = tuple[dict[str, object], Sequence[object]]

_DRAWERS: dict[str, Callable[[Random], Figures]] = {}


def _drawer(function: Callable[[Random], Figures]) -> Callable[[Random], Figures]:
    _DRAWERS[function.__name__] = function
    return function


def drawn_figures(name: str, draw: Random) -> dict[str, str]:
    """By slot. The options are A to D, and all differ."""
    while True:
        given, options = _DRAWERS[name](draw)
        if len(set(options)) == len(options):
            return {slot: str(value) for slot, value in (given | dict(zip("ABCD", options, strict=True))).items()}


def _listed(values: Iterable[object]) -> str:
    return ", ".join(map(str, values))


def _decimals(*values: Fraction) -> list[str]:
    return list(map(decimal_text, values))


@_drawer
def most_mixed(draw: Random) -> Figures:
    half, few = draw.randint(7, 11), draw.randint(1, 2)
    sets = (half, half + 2), (draw.randint(20, 30), draw.randint(4, 8)), (0, draw.randint(9, 15)), (few + 1, few)
    return {}, [str(counts) for counts in sets]


@_drawer
def equal_classes(draw: Random) -> Figures:
    bits = draw.randint(2, 5)
    return {"k": 2**bits}, (bits, 2**bits, 1, Fraction(1, 2**bits))


@_drawer
def no_gain(draw: Random) -> Figures:
    a, b = draw.choice([(1, 2), (2, 1), (2, 3), (3, 2), (1, 3), (3, 1)])
    times = draw.randint(3, 4)
    p, q = a * times, b * times
    branches = (a, b), (p, 0), (min(p, q) - 1,) * 2, (0, b)
    return {"node": (p, q)}, [f"({x}, {y}) + ({p - x}, {q - y})" for x, y in branches]


@_drawer
def label_ratio(draw: Random) -> Figures:
    bits = draw.randint(3, 6)
    return {"n": 2**bits}, (Fraction(1, bits), 1, bits, Fraction(1, 2**bits))


@_drawer
def gini_of_counts(draw: Random) -> Figures:
    rows = draw.choice([5, 10, 20])
    p = draw.randint(1, rows - 1)
    share = Fraction(p, rows)
    gini = 2 * share * (1 - share)
    return {"p": p, "q": rows - p}, _decimals(gini, 1 - gini, min(share, 1 - share), gini / 2)


@_drawer
def largest_gini(draw: Random) -> Figures:
    k = draw.randint(3, 8)
    return {"k": k}, (1 - Fraction(1, k), Fraction(1, 2), 1, Fraction(1, k))


@_drawer
def cut_count(draw: Random) -> Figures:
    distinct = draw.sample(range(1, 20), draw.randint(4, 6))
    values = distinct + draw.sample(distinct, draw.randint(2, 3))
    draw.shuffle(values)
    k = len(distinct)
    return {"values": _listed(values)}, (k - 1, len(values) - 1, k, 2 ** (k - 1) - 1)


@_drawer
def grouping_count(draw: Random) -> Figures:
    k = draw.randint(4, 6)
    return {"k": k}, (2 ** (k - 1) - 1, k, k - 1, 2**k - 2)


@_drawer
def clean_cut(draw: Random) -> Figures:
    values, low = sorted(draw.sample(range(1, 30), 8)), draw.choice([2, 3, 5, 6])
    cuts = (Fraction(values[place - 1] + values[place], 2) for place in (low, 4, 1, 7))
    return {"low": _listed(values[:low]), "high": _listed(values[low:])}, _decimals(*cuts)


@_drawer
def scaled_gain(draw: Random) -> Figures:
    n, known = 20 * draw.randint(1, 3), draw.choice([Fraction(3, 4), Fraction(4, 5), Fraction(3, 5)])
    gain = Fraction(12 * draw.randint(1, 4), 100)
    options = _decimals(known * gain, gain, (1 - known) * gain, gain / known)
    return {"n": n, "m": n * (1 - known), "gain": decimal_text(gain)}, options


@_drawer
def divided_weight(draw: Random) -> Figures:
    left, right, m = draw.randint(2, 9), draw.randint(2, 9), draw.randint(2, 4)
    options = Fraction(left, left + right), Fraction(1, 2), 1, Fraction(left, left + right + m)
    return {"left": left, "right": right, "m": m}, options


@_drawer
def best_depth(draw: Random) -> Figures:
    depths, best = sorted(draw.sample(range(1, 10), 4)), draw.randint(1, 2)
    training = list(accumulate(draw.randint(3, 7) for _ in depths))[::-1]
    validation = [training[0] + 1 + abs(place - best) * draw.randint(2, 4) for place in range(4)]
    errors = {"training": training, "validation": validation}
    given: dict[str, object] = {name: _listed(f"{error}%" for error in own) for name, own in errors.items()}
    return given | {"depths": _listed(depths)}, [depths[place] for place in (best, 3, 0, 3 - best)]


@_drawer
def most_leaves(draw: Random) -> Figures:
    d = draw.randint(3, 6)
    return {"d": d}, (2**d, 2 * d, 2 ** (d + 1) - 1, d + 1)


@_drawer
def folds(draw: Random) -> Figures:
    k, size = draw.choice([4, 5, 10]), 10 * draw.randint(2, 6)
    return {"n": k * size, "k": k}, ((k - 1) * size, size, k * size, k * size - 1)


@_drawer
def weakest_link(draw: Random) -> Figures:
    leaves, below, rise = draw.randint(3, 6), draw.randint(1, 4), draw.randint(2, 8)
    options = Fraction(rise, leaves - 1), Fraction(rise, leaves), rise, Fraction(below + rise, leaves - 1)
    return {"leaves": leaves, "below": below, "alone": below + rise}, options


@_drawer
def pruned_accuracy(draw: Random) -> Figures:
    right, reach, before, after = draw.randint(18, 26), draw.randint(8, 10), draw.randint(2, 4), draw.randint(5, 7)
    given: dict[str, object] = {"n": 40, "right": right, "reach": reach, "before": before, "after": after}
    return given, (right - before + after, right, right + after, after)


@_drawer
def majority_of_three(draw: Random) -> Figures:
    p = Fraction(draw.randint(6, 9), 10)
    return {"p": decimal_text(p)}, _decimals(p**3 + 3 * p**2 * (1 - p), p, p**3, 1 - (1 - p) ** 3)


@_drawer
def left_out(draw: Random) -> Figures:
    n = draw.randint(3, 5)
    missed = 1 - Fraction(1, n)
    return {"n": n}, (missed**n, 1 - missed, missed, 1 - missed**n)

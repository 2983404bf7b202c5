"""Where a formula may be broken: before =, ≈, + and −. Lines for print are broken here; a browser wraps its own."""

import re
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import east_asian_width

_PAGE = 42
"""In em."""
_TOKEN = re.compile(r"\\(?:left|right|bigl|bigr)[()]|\\[A-Za-z]+|\\.|.", re.DOTALL)
_PIECE = re.compile(rf"\{{[\w.]*\}}|[\w.]+|{_TOKEN.pattern}", re.DOTALL)
"""A token, or a run of them with no place to break."""
_RELATIONS = ("=", r"\approx")
_DEPTH = dict.fromkeys(("{", "(", "[", r"\left(", r"\left", r"\begin"), 1)
_DEPTH |= dict.fromkeys(("}", ")", "]", r"\right)", r"\right", r"\end"), -1)
_WIDTHS = dict.fromkeys(("=", "+", "-", r"\approx", r"\times", r"\le", r"\in", r"\mid"), 1.3)
_WIDTHS |= dict.fromkeys((" ", "&", r"\text", r"\mathrm", r"\tilde", r"\bar", r"\overline"), 0)
_WIDTHS |= dict.fromkeys("().,[]/ijlft", 0.4) | {r"\log": 1.7, r"\ln": 1.2, r"\sum": 1.6, r"\quad": 1}


@lru_cache(maxsize=4096)
def forms(tex: str) -> Sequence[Sequence[str]]:
    """Each form of a chain, as its terms. All but the very first start with their sign.

    Brackets hold their contents together, except \\bigl( and \\bigr), which are for long sums.
    """
    found, depth, last = [[""]], 0, ""
    for token in _PIECE.findall(tex):
        if depth == 0 and token in _RELATIONS and last:
            found.append([""])
        elif depth == 0 and token in "+-" and last not in ("", r"\bigl(", r"\times", *_RELATIONS):
            found[-1].append("")
        found[-1][-1] += token
        depth += _DEPTH.get(token, 0)
        last = token.strip() or last
    return [[term.strip() for term in form] for form in found] if depth == 0 else [[tex]]


@lru_cache(maxsize=4096)
def width(tex: str) -> float:
    """Roughly, in em."""
    tokens = _TOKEN.findall(tex)[::-1]

    def one() -> float:
        token = tokens.pop() if tokens else " "
        if token == "{":
            return group()
        if token == r"\frac":
            return max(one(), one()) + 0.3
        if token in "_^":
            return 0.72 * one()
        return _WIDTHS.get(token, 1 if east_asian_width(token[0]) in "WF" else 0.75 if token.isupper() else 0.53)

    def group() -> float:
        total = 0.0
        while tokens and tokens[-1] != "}":
            total += one()
        del tokens[-1:]
        return total

    return group()


def fitted(rows: list[str]) -> list[str]:
    """Rows of the form `name &= …`, with the long ones continued on further rows."""
    parts = [row.partition(" &") for row in rows]
    room = _PAGE - max(width(name) for name, _, _ in parts)
    lines = []
    for name, _, chain in parts:
        lines.append(f"{name} &")
        used = 0.0
        for form in forms(chain):
            if used and (used + sum(map(width, form)) > room or (r"\quad" in lines[-1] and form[1:])):
                lines.append("  &")
                used = 0
            for term in form:
                if used and used + width(term) > room:
                    lines.append(r"  &\quad")
                    used = 1
                lines[-1] += (" " if used else "") + term
                used += width(term)
    return lines


def chains(tex: str) -> list[tuple[str, str]] | None:
    """The names and chains of an `aligned` block, with the continued rows joined again. None for any other formula."""
    block = re.fullmatch(r"\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*", tex, re.DOTALL)
    rows = [row.split("&") for row in block[1].split("\\\\")] if block and r"\begin" not in block[1] else []
    if {len(row) for row in rows} != {2}:
        return None
    found: list[tuple[str, str]] = []
    for name, chain in rows:
        if found and not name.strip():
            name, start = found.pop()
            chain = start + " " + chain.removeprefix(r"\quad")
        found.append((name.strip(), chain.strip()))
    return found

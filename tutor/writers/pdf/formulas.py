"""Formulas in Typst's syntax, and the strings that keep text from being read as syntax. Typst does its own spacing."""

import re
from xml.etree.ElementTree import Element

from tutor.messages import refusal
from tutor.writers.printing.formula import parsed

_ACCENTS = {
    "¯": "macron",
    "˜": "tilde",
    "ˆ": "hat",
    "\u0302": "hat",
    "˙": "dot",
    "\u20d7": "arrow",
    "\u0332": "overline",
}
_INVISIBLE = {"", "\u2061", "\u2063"}
_BRACKETS = frozenset("()[]{}⌈⌉⌊⌋⟨⟩|‖\u2063")
_SIDES = {"prefix": "opening", "postfix": "closing"}


def string(text: str) -> str:
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda sign: _escaped(sign[0]), text) + '"'


def _escaped(text: str) -> str:
    return "".join(rf"\u{{{ord(char):x}}}" for char in text)


def formula(tex: str) -> str:
    math = parsed(tex)
    if [child.tag for child in math] != ["mtable"]:
        return _row(math)
    return " \\\n  ".join(f"{_row(first)} & {' quad '.join(map(_row, rest))}" for first, *rest in math[0])


def _row(parent: Element) -> str:
    return " ".join(filter(None, map(_part, parent))).replace(" ".join([_escaped(".")] * 3), _escaped("…"))


def _group(element: Element) -> str:
    return _part(element) or '""'


def _part(element: Element) -> str:
    match element.tag, list(element):
        case "mi" | "mn" | "mo" | "mtext", _:
            return _token(element)
        case "mspace", _:
            return " ".join(["quad"] * round(float(element.get("width", "0").removesuffix("em"))))
        case "mrow", [_, Element(tag="mfrac") as pair, _] if pair.get("linethickness") == "0":
            return f"binom({_group(pair[0])}, {_group(pair[1])})"
        case "mrow", [left, *_, right] if _stretches(left) and _stretches(right):
            return f"lr({_row(element)})"
        case "mrow" | "mstyle" | "mpadded" | "mtd", _:
            return _row(element)
        case "mtable", rows:
            cells = "; ".join(", ".join(map(_group, row)) for row in rows)
            side = "left" if "left" in rows[0][0].get("style", "") else "center"
            return f"mat(delim: #none, align: #{side}, column-gap: #1em, row-gap: #0.4em, {cells})"
        case "mfrac", [top, bottom] if "linethickness" not in element.attrib:
            return f"frac({_group(top)}, {_group(bottom)})"
        case "msqrt", _:
            return f"sqrt({_row(element)})"
        case "mover", [base, mark] if mark.text in _ACCENTS:
            return f"{_ACCENTS[mark.text]}({_group(base)})"
        case "msub" | "munder", [base, below] if not element.get("accentunder"):
            return f"attach({_group(base)}, b: {_group(below)})"
        case "msup" | "mover", [base, above] if not element.get("accent"):
            return f"attach({_group(base)}, t: {_group(above)})"
        case "msubsup" | "munderover", [base, below, above]:
            return f"attach({_group(base)}, b: {_group(below)}, t: {_group(above)})"
    raise refusal("printing.formula", formula="".join(element.itertext()), element=element.tag)


def _stretches(element: Element) -> bool:
    return element.text in _BRACKETS and element.get("stretchy") != "false" and "minsize" not in element.attrib


def _token(element: Element) -> str:
    text = "".join(element.itertext())
    if text in _INVISIBLE:
        return ""
    if element.tag == "mtext":
        return f"bold(#{string(text)})" if element.find("b") is not None else f"#{string(text)}"
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text):
        return text
    if text[0].isalnum() and (len(text) > 1 or element.get("mathvariant") == "normal"):
        return f"op({string(text)})"
    if size := element.get("minsize"):
        return f"lr({_escaped(text)}, size: #{size})"
    side = _SIDES.get(element.get("form", ""))
    return f'class("{side}", {_escaped(text)})' if side else _escaped(text)

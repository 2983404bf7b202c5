"""Runs of text in DrawingML. A formula in a sentence or a cell is text too, with raised and lowered letters."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element

from tutor.document.text import Inlines, Math, Styled
from tutor.writers.printing.formula import parsed

_SPACED = set("=≈≠<>≤≥∈∉→⇒+−×")
_ACCENTS = {"¯": "\u0304", "‾": "\u0304", "˜": "\u0303", "~": "\u0303", "ˆ": "\u0302", "^": "\u0302"}
_INVISIBLE = dict.fromkeys(map(ord, "\u2062\u2063\ufe00\ufe01")) | {0x2061: "\u2009"}
_LOWERED, _RAISED = -25_000, 30_000


class _Run(NamedTuple):
    text: str
    italic: bool = False
    baseline: int = 0
    """In thousandths of a per cent."""


def runs(inlines: Inlines, look: str, styles: tuple[str, ...] = ()) -> str:
    """`look` is the attributes that every run has."""
    written = []
    for inline in inlines:
        if isinstance(inline, Styled):
            written.append(runs(inline.inlines, look, (*styles, inline.style)))
            continue
        for text, italic, baseline in _formula(inline.tex) if isinstance(inline, Math) else [_Run(inline)]:
            own = ' b="1"' * ("strong" in styles) + ' i="1"' * (italic or "em" in styles)
            own += f' baseline="{baseline}"' * bool(baseline)
            lines = (f"<a:r><a:rPr {look}{own}/><a:t>{escape(x, quote=False)}</a:t></a:r>" for x in text.split("\n"))
            written.append(f"<a:br><a:rPr {look}/></a:br>".join(lines))
    return "".join(written)


@lru_cache(maxsize=4096)
def _formula(tex: str) -> list[_Run]:
    alike = groupby(filter(lambda run: run.text, _linear(parsed(tex), 0)), lambda run: run[1:])
    return [_Run("".join(run.text for run in group), *look) for look, group in alike]


def _linear(element: Element, baseline: int) -> Iterator[_Run]:
    text = "".join(element.itertext()).translate(_INVISIBLE)
    match element.tag, list(element):
        case "mi", _:
            yield _Run(text, len(text) == 1 and text.isalpha() and "mathvariant" not in element.attrib, baseline)
        case "mo", _ if text in _SPACED and not baseline and element.get("rspace") != "0" != element.get("form"):
            yield _Run(f" {text} " if element.get("form") != "prefix" else text)
        case "mo" | "mn" | "mtext", _:
            spaced = "\u2009" * text.isalpha() * (element.tag == "mo") + text + " " * (text == "," and not baseline)
            yield _Run(spaced, False, baseline)
        case "mfrac", [top, bottom]:
            yield from _bracketed(top, baseline)
            yield _Run(" C " if "linethickness" in element.attrib else "/", False, baseline)
            yield from _bracketed(bottom, baseline)
        case "msqrt", _:
            yield _Run("√(", False, baseline)
            yield from (run for part in element for run in _linear(part, baseline))
            yield _Run(")", False, baseline)
        case "mover", [base, mark] if mark.text in _ACCENTS:
            *first, last = _linear(base, baseline)
            yield from (*first, last._replace(text=last.text + _ACCENTS[mark.text]))
        case ("mover", [base, Element(text="\u0332")]) | ("menclose", [base]):
            yield from (x._replace(text="".join(f"{c}\u0305" for c in x.text)) for x in _linear(base, baseline))
        case "msup", [base, mark] if not "".join(mark.itertext()).strip("′″‴"):
            yield from (*_linear(base, baseline), *_linear(mark, baseline))
        case "msub" | "munder" | "msup" | "mover" | "msubsup" | "munderover" as tag, [base, *scripts]:
            yield from _linear(base, baseline)
            places = [_RAISED] if tag in ("msup", "mover") else [_LOWERED, _RAISED]
            yield from (run for part, place in zip(scripts, places, strict=False) for run in _linear(part, place))
            yield _Run(" " * (base.tag == "mo" and base.text not in (")", "]", "|")), False, baseline)
        case tag, parts:
            for place, part in enumerate(parts):
                yield _Run({"mtable": "\n\u2003\u2003\u2003", "mtr": " "}.get(tag, "") * bool(place), False, baseline)
                beside = (*parts[max(place - 1, 0) : place], *parts[place + 1 : place + 2])
                is_factor = part.tag == "mfrac" and any(x.text not in {*_SPACED, *"(),"} for x in beside)
                yield _Run("(" * is_factor, False, baseline)
                yield from _linear(part, baseline)
                yield _Run(")" * is_factor, False, baseline)


def _bracketed(element: Element, baseline: int) -> list[_Run]:
    inside = list(_linear(element, baseline))
    is_whole = not any(sign in run.text for run in inside if run.baseline == baseline for sign in "+−×/ ")
    return inside if is_whole else [_Run("(", False, baseline), *inside, _Run(")", False, baseline)]

"""Text and formulas in HTML. Where `styled` is false, the page lacks our stylesheet, and gets no classes."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from markupsafe import Markup

from tutor.document.maths import breaks
from tutor.document.maths.mathml import mathml
from tutor.document.text import Inlines, Math, Phrases, Styled, text

_PRIMED = re.compile(r"<msup>(<mi[^>]*>[^<]*</mi>)<mo>([′″‴])</mo></msup>")
_PUNCTUATION = tuple(".,;:，。；：、）")


def _mathml(tex: str, block: bool = False) -> Markup:
    """A font's prime is raised already, and Chromium would raise it again."""
    return Markup(_PRIMED.sub(r'<mrow>\1<mo lspace="0" rspace="0">\2</mo></mrow>', mathml(tex, block)))


def phrase(value: object, styled: bool = True) -> Markup:
    """A cell or a heading's text."""
    return Markup(_phrase(value, styled))


def _phrase(value: object, styled: bool) -> str:
    if not (styled and isinstance(value, Phrases) and value.items):
        return inline(text(value).inlines, styled)
    separator = str(value.separator)
    mark = separator.rstrip()
    joint = f'{mark}</span>{separator[len(mark) :]}<span class="phrase">'
    return f'<span class="phrase">{joint.join(_phrase(item, styled) for item in value.items)}</span>'


def cells(values: Iterable[object], tag: str, sides: Iterable[bool | str], styled: bool = True) -> Markup:
    """Those of a table's row. A side is `left`, `center` or `right`, or whether the column is numeric."""
    looks = {side: f' style="text-align: {side};"' for side in ("center", "right")}
    starts = (looks.get("right" if side is True else str(side), "") for side in sides)
    return Markup(
        "".join(f"<{tag}{look}>{_phrase(x, styled)}</{tag}>" for x, look in zip(values, starts, strict=False))
    )


@lru_cache(maxsize=4096)
def inline(inlines: Inlines, styled: bool) -> str:
    pieces: list[str] = []
    for before, part in zip((None, *inlines), inlines, strict=False):
        if isinstance(part, Math):
            pieces.append(_mathml(part.tex))
        elif isinstance(part, Styled):
            address = f' href="{escape(part.address)}"' if part.style == "a" else ""
            pieces.append(f"<{part.style}{address}>{inline(part.inlines, styled)}</{part.style}>")
        elif styled and isinstance(before, Math) and part.startswith(_PUNCTUATION):
            # A browser would start a line with the punctuation that follows a formula.
            pieces[-1] = f'<span class="unbroken">{pieces[-1]}{part[0]}</span>{escape(part[1:], quote=False)}'
        else:
            pieces.append(escape(part, quote=False))
    return "".join(pieces)


def displayed(tex: str, styled: bool = True) -> str:
    """No browser breaks a formula, so each term is one of its own, and the lines wrap between them."""
    rows = []
    for name, chain in breaks.chains(tex) or [("", tex)]:
        forms = breaks.forms(chain)
        if not name and forms[1:] and len(forms[0]) == 1:
            name, forms = forms[0][0], forms[1:]
        spans = (
            "".join(_mathml(rf"\displaystyle {spaced(term, bool(name or i or k))}") for k, term in enumerate(form))
            for i, form in enumerate(forms)
        )
        left = _mathml(rf"\displaystyle {name}") if name else ""
        rows.append(f"<div><span>{left}</span><span>{''.join(f'<span>{span}</span>' for span in spans)}</span></div>")
    look = 'class="formula" tabindex="0"' if styled else 'style="overflow-x: auto"'
    return f"<div {look}>{''.join(rows)}</div>"


def spaced(term: str, follows: bool) -> str:
    """A sign that starts a formula is set close, like that of a negative number."""
    sign = re.match(r"=|\\approx|[+-]", term)
    if not follows or not sign:
        return term
    rest = term[sign.end() :].lstrip()
    return rf"\;{{{sign[0]}}}\;" + (f"{{-}}{rest[1:]}" if rest.startswith("-") else rest)

"""Markdown to HTML, with the formulas as MathML.

A line that starts with `<` is HTML from a template, and passes as it is: escaping keeps users' text from
ever starting one. No other HTML is recognised.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from operator import add

from markdown import Markdown
from markdown.extensions.tables import TableExtension
from markupsafe import Markup, escape

from tutor.document.escape import Phrases, markdown, trusted
from tutor.document.maths import breaks
from tutor.document.maths.mathml import mathml

_BLOCK = re.compile(r"^(<.*|\$\$\n(?s:.*?)\n\$\$)$", re.MULTILINE)
_INLINE = re.compile(r"(?<!\\)\$([^$\n]+)\$")
# Escaping turns control characters into spaces, so these marks cannot come from a table.
_SLOT, _WORDS_SLOT = "\x01", "\x04"
_INERT = r"[^\\`*_\[\]<>&#|\x00-\x1f]"
_WORDS = re.compile(rf"(?<![\w\\&#\x01])(?:(?<=\*)(?=\d)|(?![\s\d.;=>+-]))((?:{_INERT}|\\_|(?<= )> )+)(?<!\s)(?!_)")
"""A stretch that Markdown only copies, but for `\\_` and ` > `. It is no part of an entity or a list's mark."""
_MARKS = re.compile(r"[\\`*_$\[]")
_PLAIN = re.compile(r"(?![\s\d#+-])[^\\`*_\[<>&\t\r\n\x02\x03]+(?<!\s)")
"""A line in which Markdown would find nothing."""
_UNUSED = ["html", "entity", "autolink", "automail", "reference", "image_link", "image_reference"]
_UNUSED += ["short_reference", "short_image_ref", "linebreak"]


def to_html(source: str) -> Markup:
    """Each formula keeps its TeX as `data-tex`, for the printers."""
    pieces = []
    for index, piece in enumerate(_BLOCK.split(source)):
        if index % 2 == 0:
            pieces.append(_prose(piece.strip("\n")))
        elif piece.startswith("<"):
            pieces.append(piece)
        else:
            pieces.append(_with_tex(displayed(piece[2:-2]), piece[2:-2]))
    return Markup("\n".join(filter(None, pieces)))


def without_tex(html: str) -> Markup:
    return Markup(without(str(html), ' data-tex="', "math", "div"))


def without(html: str, start: str, *tags: str) -> str:
    """The attribute that starts so, where it is the first of these tags'. To look behind for them is far quicker."""
    behind = "|".join(f"(?<=<{tag}{start})" for tag in tags)
    return re.sub(f'{start}(?:{behind})[^"]*"', "", html)


def _with_tex(element: str, tex: str) -> str:
    end = re.search("[ >]", element)
    assert end
    return f'{element[: end.start()]} data-tex="{escape(tex)}"'.replace("\n", "&#10;") + element[end.start() :]


def phrase(value: object) -> Markup:
    """A cell or a heading's text as HTML."""
    if not isinstance(value, Phrases):
        return _phrase(markdown(value))
    separator = str(value.separator)
    mark = separator.rstrip()
    items = f'{mark}</span>{separator[len(mark) :]}<span class="phrase">'.join(map(phrase, value.items))
    return trusted(f'<span class="phrase">{items}</span>' if value.items else "")


def cells(values: Iterable[object], tag: str, numeric: Iterable[bool]) -> Markup:
    """Those of a table's row. A macro for each cell took a quarter of the time of a page."""
    starts = f"<{tag}>", f'<{tag} style="text-align: right;">'
    return trusted("".join([f"{starts[right]}{phrase(x)}</{tag}>" for x, right in zip(values, numeric, strict=False)]))


@lru_cache(maxsize=4096)
def _phrase(text: Markup) -> Markup:
    source = str(text)
    return Markup(_prose(source).removeprefix("<p>").removesuffix("</p>") if _MARKS.search(source) else source)


@lru_cache(maxsize=1024)
def displayed(tex: str) -> str:
    """No browser breaks a formula, so each term is one of its own, and the lines wrap between them."""
    rows = []
    for name, chain in breaks.chains(tex) or [("", tex)]:
        forms = breaks.forms(chain)
        if not name and forms[1:] and len(forms[0]) == 1:
            name, forms = forms[0][0], forms[1:]
        spans = (
            "".join(mathml(rf"\displaystyle {_spaced(term, bool(name or i or k))}") for k, term in enumerate(form))
            for i, form in enumerate(forms)
        )
        left = mathml(rf"\displaystyle {name}") if name else ""
        rows.append(f"<div><span>{left}</span><span>{''.join(f'<span>{span}</span>' for span in spans)}</span></div>")
    return f'<div class="formula" tabindex="0">{"".join(rows)}</div>'


def _spaced(term: str, follows: bool) -> str:
    """A sign that starts a formula is set close, like that of a negative number."""
    sign = re.match(r"=|\\approx|[+-]", term)
    if not follows or not sign:
        return term
    rest = term[sign.end() :].lstrip()
    return rf"\;{{{sign[0]}}}\;" + (f"{{-}}{rest[1:]}" if rest.startswith("-") else rest)


def scrolling(html: str) -> str:
    """A wide table scrolls in a box of its own, which the keyboard can reach."""
    return html.replace("<table>", '<div class="table" tabindex="0"><table>').replace("</table>", "</table></div>")


@lru_cache(maxsize=1024)
def _prose(source: str) -> str:
    """Formulas are set aside first, because Markdown would take their `_` and `\\` for its own."""
    if not source:
        return ""
    pieces = _INLINE.split(source)
    text = _SLOT.join(pieces[::2])
    # Without their words too, most passages are the same. But a link, a table or code treats them otherwise.
    parts = [text] if "[" in text or "|" in text or "`" in text else _WORDS.split(text)
    words = (stretch.replace("\\_", "_").replace(">", "&gt;") for stretch in parts[1::2])
    html = _filled(_converted(_WORDS_SLOT.join(parts[::2])), _WORDS_SLOT, words)
    return _filled(html, _SLOT, map(_formula, pieces[1::2]))


def _filled(html: str, slot: str, contents: Iterable[str]) -> str:
    first, *rest = html.split(slot)
    return "".join([first, *map(add, contents, rest)])


@lru_cache(maxsize=4096)
def _formula(tex: str) -> str:
    return _with_tex(mathml(tex), tex)


@lru_cache(maxsize=1024)
def _converted(source: str) -> str:
    html = f"<p>{source}</p>" if _PLAIN.fullmatch(source) else _markdown().reset().convert(source)
    # A browser would start a line with the punctuation that follows a formula.
    return scrolling(re.sub(f"{_SLOT}[.,;:，。；：、）]", r'<span class="unbroken">\g<0></span>', html))


@cache
def _markdown() -> Markdown:
    parser = Markdown(extensions=[TableExtension(use_align_attribute=False)])
    parser.preprocessors.deregister("html_block")
    for name in _UNUSED:  # every pattern is tried on every table cell
        parser.inlinePatterns.deregister(name)
    return parser

"""A teacher's wording on a paper: plain text, a paragraph to a line, with formulas between dollar signs."""

import re

from markupsafe import Markup

from tutor.document import escape
from tutor.document.maths.latex import inline
from tutor.document.maths.mathml import mathml

# As in pandoc, "$5 and $10" is no formula.
_MATH = re.compile(r"(?<!\\)\$\$([^$]+)\$\$|(?<!\\)\$([^\s$](?:[^$\n]*?[^\s$\\])?)\$(?!\d)")
_TEXT_OR_SIGN = re.compile(r"(?P<text>\\text[a-z]*\{)[^{}]*\}|\\\||\||<(?! )")
_SIGNS = {r"\|": r"\Vert ", "|": r"\vert ", "<": "< "}


def own_words(text: str, separator: str = "\n\n") -> Markup:
    """Raises TutorError for a formula that cannot be set."""
    flat = _MATH.sub(lambda formula: " ".join(formula[0].split()), text)
    return Markup(separator).join(_line(line.strip()) for line in flat.splitlines() if line.strip())


def _line(text: str) -> Markup:
    pieces, start = [], 0
    for formula in _MATH.finditer(text):
        tex = _TEXT_OR_SIGN.sub(_inert, formula[1] or formula[2]).strip()
        mathml(tex)
        pieces += [escape.markdown(text[start : formula.start()].replace(r"\$", "$")), inline(tex)]
        start = formula.end()
    return Markup().join([*pieces, escape.markdown(text[start:].replace(r"\$", "$"))])


def _inert(found: re.Match[str]) -> str:
    """A Markdown reader would take | for a table's rule and <b for a tag. Text takes no commands, so it is parted."""
    if not (start := found["text"]):
        return _SIGNS[found[0]]
    return re.sub(r"<(?=[A-Za-z/!?])", lambda _: f"<}}{start}", found[0]).replace("|", rf"}}\vert{start}")

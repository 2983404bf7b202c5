"""Markdown as GitHub shows it. It is reported to stop rendering formulas after a few hundred on a page."""

import re
from collections.abc import Mapping

from tutor.messages import Message

MOST_FORMULAS = 300
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_GREEK = {r"\alpha": "α", r"\rho": "ρ", r"\chi": "χ", r"\epsilon": "ε"}
_FORMULA = re.compile(r"^\$\$\n(?s:.*?)\n\$\$$|\$[^$\n]+\$", re.MULTILINE)
_INLINE = re.compile(r"([^\x00-\x7f]?)\$([^$\n]+)\$(?=(\w?))")
_SYMBOL = re.compile(
    r"(?P<letter>[A-Za-z]|\\[a-z]+)"
    r"(?:_(?P<below>[^\W_]|\{[^\W_]+\}|\{\\text\{[^\W_]+\}\}))?(?:\^(?P<above>\d|\{\d+\}))?(?P<primes>'*)(?P<of>\(x\))?"
)


def for_github(markdown: str) -> str:
    return _INLINE.sub(_inline, markdown)


def _inline(match: re.Match[str]) -> str:
    before, tex, after = match.groups()
    if text := as_text(tex):
        return before + text
    # It sees inline maths only after a space or the like, and Chinese sets none after its punctuation.
    return f"{before and before + ' '}${tex}${after and ' '}"


def as_text(tex: str) -> str | None:
    """A lone symbol needs no formula."""
    if not (symbol := _SYMBOL.fullmatch(tex)) or len(letter := _GREEK.get(symbol["letter"], symbol["letter"])) > 1:
        return None
    below, above = (re.sub(r"\\text|[{}]", "", symbol[place] or "") for place in ("below", "above"))
    below = below.translate(SUBSCRIPTS) if re.fullmatch("[0-9]*", below) else f"<sub>{below}</sub>"
    primes, of = "′" * len(symbol["primes"]), "(*x*)" if symbol["of"] else ""
    return f"*{letter}*{below}{above.translate(_SUPERSCRIPTS)}{primes}{of}"


def crowded(files: Mapping[str, bytes]) -> list[Message]:
    """A notice for the Markdown file with the most formulas, if GitHub may not show them all."""
    counts = (len(_FORMULA.findall(text.decode())) for name, text in files.items() if name.endswith(".md"))
    count = max(counts, default=0)
    return [Message("github.crowded", n=count, most=MOST_FORMULAS)] if count > MOST_FORMULAS else []

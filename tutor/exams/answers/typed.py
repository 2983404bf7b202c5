"""Text as a student or a marker typed it."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

_DECIMAL = r"[+-]?(?:\d{1,30}(?:\.\d{0,30}|,\d{1,30})?|[.,]\d{1,30})"
_UNIT = "bits?|nats?|比特|leaves|leaf|个(?:叶[结节]点)?"
_NUMBER = re.compile(rf"~?({_DECIMAL})(e[+-]?\d{{1,2}})?(?:/({_DECIMAL}))?(%?)\(?(?:{_UNIT})?\)?\.?", re.ASCII)
_SIGNS = {"<=": "≤", "=<": "≤", "≦": "≤", "⩽": "≤", ">=": "≥", "≧": "≥", "⩾": "≥", "==": "=", "!=": "≠", "<>": "≠"}
_SIGNS |= {"−": "-", "–": "-", "⁄": "/", "。": ".", "、": ",", ";": ","}
_QUOTES = re.compile("['\"`‘’“”「」]")
_POWER_OF_TEN = re.compile(r"[x×*]10\^[({]?([+-]?\d\d?)[)}]?")
_NO_ANSWER = re.compile(r"[-—–/?]*|[未没]作?[答写做填]|空白?|blank|noanswer|notanswered|n/a", re.I)
_TICK = re.compile(r"[✓✔√☑✅对]\ufe0f?|ok", re.I)
_CROSS = re.compile(r"[✗✘✕✖×❌错]\ufe0f?")


class Figure(NamedTuple):
    value: Fraction
    places: int | None
    """As it was written. None for a fraction."""


@lru_cache(maxsize=4096)
def squeeze(text: str) -> str:
    text = "".join(unicodedata.normalize("NFKC", text).split())
    for typed, sign in _SIGNS.items():
        text = text.replace(typed, sign)
    return text


@lru_cache(maxsize=4096)
def _bare(text: str) -> str:
    return _QUOTES.sub("", squeeze(text).lower()).rstrip(".,?!")


SPELLINGS = (squeeze, lambda text: squeeze(text).lower(), _bare)
"""Ever looser ways to compare names, so that case and punctuation count only where they tell two apart."""


@lru_cache(maxsize=4096)
def says_no_answer(text: str) -> bool:
    """An empty cell, a dash, or words such as 未作答."""
    return bool(_NO_ANSWER.fullmatch(squeeze(text)))


def is_tick(text: str) -> bool:
    return bool(_TICK.fullmatch(text))


def is_cross(text: str) -> bool:
    return bool(_CROSS.fullmatch(text))


@lru_cache(maxsize=4096)
def read_figure(text: str) -> Figure | None:
    """A decimal, a fraction or a percentage, after any working. practice.js does the same."""
    if re.search(r"\bor\b|或|[<>!]=|\d[¼-¾⅐-⅞]", text):
        return None
    result = re.split("[=≈]", unicodedata.normalize("NFKC", text))[-1]
    match = _NUMBER.fullmatch(_POWER_OF_TEN.sub(r"e\1", _QUOTES.sub("", squeeze(result).lower())))
    if not match or re.search(r"\d\s+\d", result):  # "1 1/2" is not 11/2
        return None
    top, exponent, bottom, percent = (part.replace(",", ".") for part in match.groups(""))
    if not (divisor := Fraction(bottom or 1) * (100 if percent else 1)):
        return None
    places = len(top.partition(".")[2]) + 2 * len(percent)
    return Figure(Fraction(top + exponent) / divisor, None if bottom or exponent else places)


@lru_cache(maxsize=4096)
def read_decimal(text: str) -> Fraction | None:
    """A cell's value or a cut point."""
    text = squeeze(text)
    return Fraction(text.replace(",", ".")) if re.fullmatch(_DECIMAL, text, re.ASCII) else None

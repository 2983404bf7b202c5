"""Estimates of the width of text, on the generous side, since the reader's fonts are not known."""

from functools import lru_cache
from unicodedata import east_asian_width


def is_wide(char: str) -> bool:
    return east_asian_width(char) in "WF"


def terminal_width(text: str) -> int:
    """In columns, of which a Chinese character takes two."""
    return len(text) if text.isascii() else sum(1 + is_wide(char) for char in text)


@lru_cache(maxsize=4096)
def string_width(text: str) -> float:
    """In em."""
    return sum(map(_char_width, text))


def _char_width(char: str) -> float:
    if is_wide(char) or char in "MW“”…→":
        return 1
    if char in " ijlft.,:;()[]|!'":
        return 0.35
    return 0.53 if char.isascii() and char.isalnum() and not char.isupper() and char not in "mw" else 0.8

"""Users' text stays text. Anything that is not marked as Markup passes through here."""

import re
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

# Entities where a backslash is not honoured by every Markdown reader.
_MARKDOWN = str.maketrans(
    {sign: "\\" + sign for sign in "\\`*_[]|#"}
    | {sign: f"&#{ord(sign)};" for sign in "<>&$~^@"}
    | {chr(code): " " for code in [*range(32), 0x7F, 0x85, 0x2028, 0x2029]}
)
_LIST_MARK = re.compile(r"^\s*(?:[-+]|\d+[.)])(?=\s)")
_NEGATIVE = re.compile(r"(?<![^\s(（：、])-(?=\d+(?:[./]\d+)?(?:$|[\s),;:）、；：]))")
# Mermaid reads its labels as Markdown too, hence the care with "_" and with what starts a list.
_MERMAID = re.compile(r"[^\w ≤≥≠≈∈∉=.,:/()·…?-]|(?<![^\W_])_|_(?![^\W_])|:(?! )|^-|(?<=\d)[.)](?= )")


def signed(text: str) -> str:
    """A negative number that stands alone has a minus sign, which is wider than a hyphen and ends no line."""
    return _NEGATIVE.sub("−", text)


def markdown(value: object) -> Markup:
    return value if isinstance(value, Markup) else _escaped(str(value))


@lru_cache(maxsize=4096)
def _escaped(text: str) -> Markup:
    # A ">" between spaces means nothing in Markdown, and it is in half of all conditions.
    text = signed(text).translate(_MARKDOWN).replace(" &#62; ", " > ")
    return Markup(_LIST_MARK.sub(lambda mark: f"{mark[0][:-1]}&#{ord(mark[0][-1])};", text))


def joined(separator: str, items: Iterable[object]) -> Markup:
    """As Markdown. `Markup.join` would escape the items as HTML."""
    return Markup(str.join(separator, map(markdown, items)))


def bold(value: object, wanted: bool = True) -> Markup:
    return Markup(f"**{markdown(value)}**") if wanted else markdown(value)


def mermaid(text: str) -> Markup:
    """For the inside of a quoted label."""
    return Markup(_MERMAID.sub(lambda sign: f"#{ord(sign[0])};", text))

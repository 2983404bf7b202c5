"""Every notation of a tree as one outline: pieces of text, each with those that stand under it."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any

from tutor.messages import Message, TutorError, refusal

MAX_CHARACTERS = 1_000_000
MAX_LINE = 1000
MAX_ENTRIES = 20_000
MAX_DEPTH = 90
"""In tests. Python's parser takes no more than 200 nested braces, and a test takes two."""

_INDENT = re.compile(r"[\s|│]*(?:[├└]─*|(?<=\|)-{2,}|[`+\\]?-+(?=\s)|[*•](?=\s))?\s*")
_NESTED = re.compile(r"\s*(?:\w+ *= *)?(?=\{)")
_WEKA_START = re.compile(r"J48 (un)?pruned tree|Id3|REPTree|RandomTree")
_WEKA_END = re.compile(r"Number of Leaves|Size of the tree|Time taken|=== ")
_OUR_BRANCH = re.compile(r"[\s|│]*(?:[├└]─ .* → |[|`]- .* -> )")
_PRINTED_NODE = re.compile(r"(?P<title>\S.*?)  \((?P<counts>.*)\)")
"""No name has two spaces in a row, so the counts start there."""
_PRINTED_BRANCH = re.compile(r"(?P<margin>(?:│  |   )*[├└]─ )(?P<text>.* → .*)")
_NOTHING = re.compile(r"[\s|│]*|\s*(```\w*|-{3,}|={3,})\s*")
_RULE = re.compile(r"\s*(?:\d+[.、)] *)?(?:if .*\bthen\b|(?:若|如果).*[=≤<>].*(?:则|那么))", re.IGNORECASE)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@dataclass
class OutlineItem:
    text: str
    line: int | None
    below: list["OutlineItem"] = field(default_factory=list)
    rounded: bool = False
    """Whether scikit-learn printed it, with two decimals as a rule."""


def fault(name: str, line: int | None, problem: Message) -> TutorError:
    place = Message("given.line", file=name, line=line) if line else name
    return refusal("given.fault", place=place, problem=problem)


def outline(text: str, name: str) -> list[OutlineItem]:
    if len(text) > MAX_CHARACTERS:
        raise fault(name, None, Message("given.limit.characters", most=f"{MAX_CHARACTERS:,}"))
    lines = re.split("\r\n|\r|\n", text.removeprefix("\ufeff"))
    if printed := _printed(lines, name):
        return printed
    lines = ["" if _NOTHING.fullmatch(line) else line for line in lines]
    text = "\n".join(lines)
    if start := _NESTED.match(text):
        return _Nested(name).literal("\n" * start[0].count("\n") + text[start.end() :])
    return _indented(_the_tree([(number, line) for number, line in enumerate(lines, 1) if line]), name)


def outline_of(tree: Mapping[Any, object], name: str) -> list[OutlineItem]:
    return _Nested(name).entries(tree, 0)


def _printed(lines: list[str], name: str) -> list[OutlineItem] | None:
    """What `solve` prints, unchanged. Its layout alone tells where each name ends, whatever signs the name has."""
    nodes = [(number, node) for number, line in enumerate(lines, 1) if (node := _PRINTED_NODE.fullmatch(line.strip()))]
    if not nodes or any(_OUR_BRANCH.match(line[:MAX_LINE]) for line in lines[: nodes[0][0] - 1]):
        return None
    number, root = nodes[0]
    branches = list(takewhile(_PRINTED_BRANCH.fullmatch, lines[number:]))
    rest = lines[number + len(branches) :]
    if any(line[:1].isspace() or _OUR_BRANCH.match(line[:MAX_LINE]) for line in rest) or nodes[1 + len(branches) :]:
        return None
    if not branches and (any(lines[: number - 1]) or not re.search(r"[^\d./ ]", root["counts"])):
        return None
    path = [OutlineItem(root["title"], number)]
    for place, branch in enumerate(filter(None, map(_PRINTED_BRANCH.fullmatch, branches)), 1):
        depth, line = len(branch["margin"]) // 3, number + place
        _check_size(place, depth, name, line)
        node = _PRINTED_NODE.fullmatch(branch["text"])
        if depth > len(path) or not node or len(branch[0]) > MAX_LINE or len(re.findall("(?= → )", node["title"])) != 1:
            return None
        label, title = node["title"].split(" → ")
        parent, path[depth:] = path[depth - 1], [OutlineItem(title, line)]
        if not parent.below:
            parent.text = parent.text.removesuffix("?")
        parent.below.append(OutlineItem(label, line, [path[-1]]))
    return path[:1]


def _the_tree(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Without what Weka, or our own command, prints around it."""
    if start := next((i + 1 for i, (_, line) in enumerate(lines) if _WEKA_START.fullmatch(line.strip())), None):
        lines = lines[start:]
    ours = [i for i, (_, line) in enumerate(lines) if _OUR_BRANCH.match(line[:MAX_LINE])]
    if ours and ours[0] and lines[ours[0] - 1][1].endswith(")"):
        return lines[ours[0] - 1 : ours[-1] + 1]
    return lines[: next((i for i, (_, line) in enumerate(lines) if _WEKA_END.match(line.strip())), None)]


def _indented(lines: Iterable[tuple[int, str]], name: str) -> list[OutlineItem]:
    top: list[OutlineItem] = []
    levels: list[tuple[int, list[OutlineItem]]] = []
    for entries, (number, line) in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise fault(name, number, Message("given.limit.line", most=f"{MAX_LINE:,}"))
        if _RULE.match(line):
            raise fault(name, number, Message("given.rule"))
        _check_size(entries, len(levels), name, number)
        line = line.replace("\u3000", "  ").expandtabs(4)
        margin = _INDENT.match(line)
        assert margin
        if not levels or margin.end() > levels[-1][0]:
            levels.append((margin.end(), levels[-1][1][-1].below if levels else top))
        while levels and margin.end() < levels[-1][0]:
            levels.pop()
        if not levels or margin.end() != levels[-1][0]:
            raise fault(name, number, Message("given.indent"))
        levels[-1][1].append(OutlineItem(line[margin.end() :].strip(), number, rounded="|--" in margin[0]))
    return top


def _check_size(entries: int, levels: int, name: str, line: int | None) -> None:
    if entries > MAX_ENTRIES:
        raise fault(name, line, Message("given.limit.entries", most=f"{MAX_ENTRIES:,}"))
    if levels > 2 * MAX_DEPTH:
        raise fault(name, line, Message("given.limit.depth", most=MAX_DEPTH))


class _Nested:
    """Dictionaries, as objects or as text. Text is only parsed, and nothing but constants is taken from it."""

    def __init__(self, name: str) -> None:
        self.name, self._entries = name, count(1)

    def literal(self, text: str) -> list[OutlineItem]:
        text = text if re.search("['\"]", text) else text.translate(_STRAIGHT)
        try:
            with warnings.catch_warnings(action="ignore"):
                parsed = ast.parse(text.replace("\\/", "/").rstrip(), mode="eval")
        except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
            deep = "nested" in str(error)
            problem = Message("given.limit.depth", most=MAX_DEPTH) if deep else Message("given.syntax")
            raise fault(self.name, getattr(error, "lineno", None), problem) from None
        return self.entries(parsed.body, 0)

    def entries(self, value: object, level: int) -> list[OutlineItem]:
        line = getattr(value, "lineno", None)
        _check_size(0, level, self.name, line)
        if not isinstance(value, ast.Dict | Mapping):
            return [] if (text := self._text(value)) is None else [OutlineItem(text, line)]
        found = []
        for key, below in self._pairs(value):
            line = getattr(key, "lineno", line)
            _check_size(next(self._entries), level, self.name, line)
            found.append(OutlineItem(str(self._text(key)), line, self.entries(below, level + 1)))
        return found

    def _pairs(self, value: ast.Dict | Mapping[Any, object]) -> Iterator[tuple[object, object]]:
        if isinstance(value, Mapping):
            return iter(value.items())
        if None in value.keys:
            raise fault(self.name, value.lineno, Message("given.not_data"))
        return zip(value.keys, value.values, strict=True)

    def _text(self, value: object) -> str | None:
        match value:
            case ast.Constant(constant) | ast.Call(ast.Attribute(ast.Name("np")), [ast.Constant(constant)], []):
                return self._text(constant)  # numpy prints its scalars as np.str_('Yes')
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return self._text(-number)
            case ast.Name("true" | "false" as word) | ast.Attribute(ast.Name("np"), "True_" | "False_" as word):
                return word.rstrip("_")
            case ast.Name("null") | None:
                return None
            case ast.AST() | list() | tuple() | set() | bytes():
                raise fault(self.name, getattr(value, "lineno", None), Message("given.not_data"))
        if (isinstance(value, int) and value.bit_length() > MAX_LINE) or len(str(value)) > MAX_LINE:
            raise fault(self.name, None, Message("given.limit.line", most=f"{MAX_LINE:,}"))
        # JSON writes a character beyond U+FFFF as two escapes.
        return str(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()

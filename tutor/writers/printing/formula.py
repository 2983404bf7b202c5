"""A formula is the TeX that we wrote. This finds its lines, and the MathML by which it is measured and set in PDF."""

import re
from xml.etree.ElementTree import Element, fromstring

from tutor.document.maths.mathml import mathml

_ALIGNED = re.compile(r"\\begin\{aligned\}((?:(?!\\end\{aligned\}).)*)\\end\{aligned\}", re.DOTALL)
_COMMAND = re.compile(r"\\(?:begin|end|.)|[{}]")
_DEPTHS = {r"\begin": 1, "{": 1, r"\end": -1, "}": -1}
_MOST_LINES = 10
"""Of a formula that stays in one piece."""


def parsed(tex: str) -> Element:
    return fromstring(mathml(tex))


def stanzas(tex: str) -> list[str]:
    """A long formula is cut where a new equation starts, so that a page can end there."""
    if not (aligned := _ALIGNED.fullmatch(tex)):
        return [tex]
    parts: list[list[str]] = [[]]
    for line in _lines(aligned[1]):
        if len(parts[-1]) >= (2 * _MOST_LINES if line.startswith("&") else _MOST_LINES):
            parts.append([])
        parts[-1].append(line)
    return ["\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}" for lines in parts]


def lines_of(tex: str) -> list[tuple[str, bool]]:
    """For a format that cannot align them: each line as a formula, with whether it continues the one before."""
    if not (aligned := _ALIGNED.fullmatch(tex.strip())):
        return [(tex, False)]
    lines = (re.split(r"(?<!\\)&", line, maxsplit=1) for line in _lines(aligned[1]) if line)
    return [(" ".join(parts).strip(), not parts[0]) for parts in lines]


def _lines(tex: str) -> list[str]:
    """The line breaks of an inner environment, such as `cases`, are its own."""
    lines, start, depth = [], 0, 0
    for command in _COMMAND.finditer(tex):
        depth += _DEPTHS.get(command[0], 0)
        if command[0] == r"\\" and not depth:
            lines.append(tex[start : command.start()].strip())
            start = command.end()
    return [*lines, tex[start:].strip()]

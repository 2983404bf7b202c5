"""The first tabular of a LaTeX document."""

import re
import unicodedata

from tutor.messages import Message, refusal
from tutor.table.formats.layout import find_table
from tutor.table.grid import Grid, Layout, Record

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_OPTION = r"(?:\s*\[[^\]\n]*\])?"
_START = re.compile(rf"\\begin\{{(?:(tabularx|tabulary|tabular\*)\}}\s*{_GROUP}|(tabular|longtable|array)\}})"
                    rf"{_OPTION}\s*{_GROUP}")  # fmt: skip
_COMMENT = re.compile(r"(\\.)|%.*")
_RULE = re.compile(
    rf"\\(?:hline|endhead|endfirsthead|endfoot|centering)\b|\\(?:toprule|midrule|bottomrule|addlinespace)\b{_OPTION}"
    rf"|\\(?:cline|cmidrule|rowcolor|cellcolor|caption|label|noalign|hhline|Xhline){_OPTION}(?:\(\w*\))?{_GROUP}"
)
_TOKEN = re.compile(r"\\\\\*?(?:\[-?[\d.]+\w\w\])?|\\[A-Za-z]+|\\.|[{}&]|[^\\{}&]+", re.DOTALL)
_SPAN = re.compile(rf"\s*\\multicolumn\s*\{{(\d+)\}}\s*{_GROUP}(.*)", re.DOTALL)
_IN_A_CELL = re.compile(r"\\(['`^\"~])\{?([A-Za-z])\}?|\\([A-Za-z]+|.)|---?|[{}$~]")
_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", "~": "\u0303", '"': "\u0308"}
_MARKS = {"--": "–", "---": "—", "~": " "}
_SILENT = "textbf textit emph texttt textrm textsf textsc text mathrm mathbf mathit underline mbox bf it em bfseries"
_SILENT += " itshape small footnotesize ensuremath allowbreak ( ) , ! -"
_COMMANDS = dict.fromkeys(_SILENT.split(), "") | {sign: sign for sign in "&%$#_{} "}
_COMMANDS |= {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "times": "×", "checkmark": "✓"}
_COMMANDS |= {"textless": "<", "textgreater": ">", "textbar": "|", "textbackslash": "\\", "textasciitilde": "~"}
_COMMANDS |= {"textasciicircum": "^", "dots": "…", "ldots": "…", "sim": "~", "quad": " ", "textdegree": "°"}
_COMMANDS |= {unicodedata.name(x).split()[-1].lower(): x for x in "αβγδεθμπρστφω"}


def is_tabular(text: str) -> bool:
    """A cell of a CSV file that only mentions one does not start a line with a command."""
    return bool(re.search(r"(?m)^\s*(?:[\\$].*)?\\begin\{(?:tabular[xy*]?|longtable|array)\}", text))


def read_tabular(text: str, name: str, layout: Layout) -> Grid:
    text = _COMMENT.sub(lambda found: found[1] or "", text)
    start = _START.search(text)
    end = text.find(rf"\end{{{start[1] or start[2]}}}", start.end()) if start else -1
    if not start or end < 0:
        raise refusal("table.tabular.unfinished", file=name)
    body = _RULE.sub(lambda rule: "\n" * rule[0].count("\n"), text[start.end() : end])
    grid = find_table(_records(body, text.count("\n", 0, start.end()) + 1, name), name, layout)
    second = _START.search(text, end)
    line = second and text.count("\n", 0, second.start()) + 1
    return grid.after([Message("table.text.second_table", file=name, line=line)] if second else [])


def _records(body: str, line: int, name: str) -> list[Record]:
    records, cells, depth = [], [""], 0
    for token in _TOKEN.findall(body + r"\\"):
        depth += (token == "{") - (token == "}")
        line += token.count("\n")
        if not depth and token.startswith("\\\\"):
            if any(map(str.strip, cells)):
                records.append(Record(line, [_shown(cell, bool(cells[1:]), name, line) for cell in cells]))
            cells = [""]
        elif not depth and token == "&":
            cells.append("")
        else:
            cells[-1] += token
    if depth:
        raise refusal("table.tabular.unfinished", file=name)
    return records


def _shown(cell: str, has_neighbours: bool, name: str, line: int) -> str:
    """A command that is not known here may change what the cell says, so it is refused. So is a merged cell."""
    if (span := _SPAN.match(cell)) and (span[1] == "1" or not has_neighbours):
        cell = span[2]

    def character(found: re.Match[str]) -> str:
        accent, letter, command = found.groups()
        if accent:
            return unicodedata.normalize("NFC", letter + _ACCENTS[accent])
        if command and command not in _COMMANDS:
            raise refusal("table.tabular.command", file=name, line=line, command=found[0])
        return _COMMANDS[command] if command else _MARKS.get(found[0], "")

    return " ".join(_IN_A_CELL.sub(character, " ".join(cell.split())).split())

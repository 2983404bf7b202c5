"""Every option, declared once. Its name is a Python keyword, a setting in a TOML file and, with dashes, a flag.

Its wording is in messages/help.toml: `flag.NAME` for --help and, if the browser page is to have a control for it,
`label.NAME` and `choice.NAME`. None stands for "not given", so that an example's settings show through.
"""

import os
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from tutor.calculator.settings import BOOSTING, MEASURE_OF, METHODS, MOST_ROUNDS, MOST_TREES, RULES, check_choice
from tutor.messages import Message, flag, refusal

_SMALLEST_CHANCE = Fraction(1, 10**12)


class Option(NamedTuple):
    kind: Literal["text", "names", "path", "table", "whole", "number", "choice", "switch", "toggle", "count-or-names"]
    """A toggle is a switch that also has a --no- flag."""
    metavar: str | None = None
    choices: tuple[str, ...] = ()
    low: int | None = None
    high: int | None = None
    chance: str | None = None
    """For a number that is a probability, the largest that it may be. It is never 0 or 1."""
    signed: bool = False
    """Whether a number may be negative."""
    aliases: Mapping[str, str] = {}
    """Other names for its choices."""
    opposite: str | None = None
    """The switch that says the contrary. Setting either one sets both."""
    group: str = ""
    """The heading under which it is shown, which `_group` gives it."""


def _group(group: str, options: dict[str, Option]) -> dict[str, Option]:
    """An option that names a group of its own keeps it."""
    return {name: option._replace(group=option.group or group) for name, option in options.items()}


def _choice(*choices: str, group: str = "") -> Option:
    return Option("choice", choices=choices, group=group)


READING = _group(
    "reading",
    {
        "target": Option("text", "COLUMN"),
        "id": Option("text", "COLUMN"),
        "ignore": Option("names", "COLUMNS"),
        "categorical": Option("names", "COLUMNS"),
        "numeric": Option("names", "COLUMNS"),
        "missing": Option("names", "VALUES"),
        "sheet": Option("text", "NAME"),
        "encoding": Option("text", "NAME"),
        "decimal": _choice("point", "comma"),
        "keep_case": Option("switch", opposite="merge_case"),
        "merge_case": Option("switch", opposite="keep_case"),
        "separator": Option("text", "MARK"),
        "header": Option("switch", opposite="no_header"),
        "no_header": Option("switch", opposite="header"),
        "columns": Option("names", "NAMES"),
        "transpose": Option("switch", opposite="no_transpose"),
        "no_transpose": Option("switch", opposite="transpose"),
        "weight": Option("text", "COLUMN"),
        "class_counts": Option("names", "COLUMNS"),
    },
)
"""Each is a field of ReadOptions."""

SETTINGS = _group(
    "growing",
    {
        "method": _choice(*METHODS),
        "criterion": Option("choice", choices=(*MEASURE_OF,), aliases={"entropy": "gain"}),
        "splits": _choice("onehot", "multiway", "one-vs-rest", "subsets"),
        "thresholds": _choice("midpoint", "observed"),
        "average_gain": Option("toggle"),
        "zero_gain": _choice("split", "stop"),
        "empty_branches": _choice("keep", "drop"),
        "log_base": _choice("2", "e", "10"),
        "prefer": Option("names", "COLUMNS"),
        "max_depth": Option("whole", "N", low=0),
        "min_rows": Option("whole", "N", low=0),
        "min_leaf": Option("number", "N"),
        "min_gain": Option("number", "X"),
        "min_impurity": Option("number", "X"),
    },
)
SETTINGS |= _group(
    "pruning",
    {
        "prune": _choice("none", "pre", "post", *RULES),
        "penalty": Option("number", "X"),
        "confidence": Option("number", "X", chance="0.5"),
        "significance": Option("number", "X", chance="1"),
        "alpha": Option("number", "X"),
        "cost": _choice("impurity", "error"),
    },
)
SETTINGS |= _group(
    "models",
    {
        "curve": Option("switch"),
        "folds": Option("whole", "K", low=2),
        "importance": Option("switch"),
        "smallest": Option("switch"),
        "boost": Option("whole", "N", low=1, high=MOST_ROUNDS),
        "boosting": _choice(*BOOSTING),
        "learning_rate": Option("number", "X"),
        "start": Option("number", "X", signed=True),
        "lambda": Option("number", "X"),
        "gamma": Option("number", "X"),
        "forest": Option("whole", "N", low=1, high=MOST_TREES),
        "features": Option("whole", "K", low=1),
        "vote": _choice("majority", "mean"),
        "seed": Option("whole", "N"),
        "samples": Option("table", "FILE"),
        "digits": Option("whole", "N", low=0, high=30, group="writing"),
        "rounding": _choice("exact", "totals", "stepwise", group="writing"),
    },
)
"""Each is a field of Settings."""

OF_MODELS = tuple(name for name, option in SETTINGS.items() if option.group == "models")
"""The settings that go beyond one tree."""

STYLE = _group(
    "writing",
    {
        "book": Option("text", "NAME"),
        "ideas": Option("toggle"),
        "exact": Option("switch"),
        "work": Option("text", "COLUMN"),
    },
)

INPUTS = _group(
    "growing",
    {
        "validation": Option("table", "FILE", group="pruning"),
        "predict": Option("table", "FILE", group="writing"),
        "root": Option("text", "TEST"),
        "tree": Option("table", "FILE"),
    },
)
"""What is read beside the table."""

WRITING = _group(
    "writing",
    {
        "lang": Option("text", "[auto|en|zh]"),
        "detail": _choice("auto", "full", "brief", "answer"),
        "title": Option("text", "TEXT"),
        "templates": Option("path", "DIR"),
        "font": Option("path", "FONT"),
        "formulas": _choice("tex", "images"),
    },
)

EXAM = _group(
    "exam",
    {
        "ask": Option("names", "KINDS"),
        "variants": Option("count-or-names", "N|NAMES"),
        "seed": Option("whole", "N"),
        "marks": Option("whole", "N"),
        "rows": Option("whole", "N", low=1),
        "layout": Option("text", "NAME"),
        "show_marks": Option("toggle"),
        "roster": Option("table", "FILE"),
    },
)

MARKING = _group(
    "marking",
    {"column": Option("text", "NAME"), "pass_mark": Option("text", "MARK"), "charge_once": Option("toggle")},
)

OUTPUT = _group("output", {"force": Option("switch"), "app": Option("path", "FILE")})

WORKING = STYLE | READING | SETTINGS | INPUTS
"""What decides a table's solution."""
ALL = EXAM | WRITING | WORKING | MARKING | OUTPUT


def _only(*names: str) -> dict[str, Option]:
    return {name: ALL[name] for name in names}


# What each command takes, as flags and as keywords. An exam.toml takes those of its command.
SOLVING = WORKING | _only("templates")
CHECKING = {name: option for name, option in WORKING.items() if name not in ("root", "tree", "predict", *OF_MODELS)}
LOGIC = STYLE | _only("criterion", "log_base", "prefer", "digits", "rounding", "templates")
DRAWING = _only(
    "predict", "target", "id", "missing", "sheet", "encoding", "decimal", "separator", "digits", "templates"
)
EXPLAINING = STYLE | _only("digits", "templates")
EXAMINING = EXAM | WRITING | WORKING
GRADING = {"marks": Option("table", "FILE")} | _only(
    "roster", *MARKING, "lang", "sheet", "encoding", "templates", "font"
)
"""Its `marks` are the teacher's own, where an exam's are what the paper is worth."""


def checked(options: Mapping[str, object], declared: Mapping[str, Option] = ALL) -> dict[str, Any]:
    """Those that are given, each as its kind's type."""
    given = {name: _checked(name, value, declared) for name, value in options.items() if value is not None}
    for name, value in list(given.items()):
        if (other := declared[name].opposite) and given.setdefault(other, not value) and value:
            raise refusal("options.opposite", one=flag(name), other=flag(other))
    return given


def _checked(name: str, value: Any, declared: Mapping[str, Option]) -> object:
    if name not in declared:
        raise refusal("options.unknown", name=name, names=list(declared))
    option = declared[name]
    low, high = option.low, option.high
    match option.kind:
        case "choice":
            choice = option.aliases.get(str(value), str(value))
            check_choice(name, choice, option.choices)
            return choice
        case "whole" if type(value) is int and (low is None or value >= low) and (high is None or value <= high):
            return value
        case "number":
            return _number(name, value, option)
        case "switch" | "toggle" if value in (True, False):
            return bool(value)
        case "text" | "path" if isinstance(value, str | int | float | os.PathLike):
            return str(value)
        case "names":
            items = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
            if not any(isinstance(item, list | dict) for item in (*items, isinstance(value, dict) and value)):
                return tuple(map(str, items))
        case "count-or-names" if type(value) is int:
            return value
        case "count-or-names" if isinstance(value, list | tuple) or (isinstance(value, str) and not value.isdigit()):
            names = value.replace("，", ",").split(",") if isinstance(value, str) else value
            return tuple(str(name).strip() for name in names)
        case "table":
            return value
    wanted = option.kind if low is None else "from" if high is None else "between"
    raise refusal(
        "options.must_be",
        flag=flag(name),
        wanted=Message(f"options.kind.{wanted}", low=low, high=high),
        value=repr(value),
    )


def _number(name: str, value: object, option: Option) -> Fraction:
    """As it is written, so that 0.1 is a tenth."""
    text, chance = str(value).strip().replace("−", "-"), option.chance
    digits = text.removeprefix("-") if option.signed else text
    if re.fullmatch(r"(\d{1,40}\.?\d{0,40}|\.\d{1,40})([eE][-+]?\d\d?)?|\d{1,180}/[1-9]\d{0,180}", digits):
        number = Fraction(text)
        if not chance or (_SMALLEST_CHANCE <= number < 1 and number <= Fraction(chance)):
            return number
    wanted = Message("pruning.chance", high=chance) if chance else Message("pruning.number")
    wanted = Message("options.kind.signed") if option.signed else wanted
    raise refusal("options.must_be", flag=flag(name), wanted=wanted, value=repr(value))


def format_names(given: str | Iterable[str], known: tuple[str, ...]) -> list[str]:
    """An item may itself be a list with commas."""
    text = given if isinstance(given, str) else ",".join(given)
    names = list(dict.fromkeys(name.strip().lower() for name in text.split(",") if name.strip()))
    for name in names:
        check_choice("format", name, known)
    return names

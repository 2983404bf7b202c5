"""A message for the page: it names the control that cures a fault, in place of the flag, and the cell to point at."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tutor.document import templates
from tutor.mentions import choice_of, each_option, has_control, label
from tutor.messages import Flag, Message, Reworded, TutorError, flag, translated

ROLES = ("categorical", "numeric", "target", "id", "weight", "class_counts", "ignore")
"""The options that are set in the menu over a column."""

PAPER_FILE = "exam.toml"

# The reader takes control characters out of a table, so none of a user's text can pass for a control.
_MARKED = re.compile("\x02([\\w=-]+)\x03(.*?)\x04")


def told(message: str, lang: str, boxes: Mapping[str, str] = {}) -> dict[str, Any]:
    """`parts` are text, a control (with `=` and its choice, if one is named), its name, text, and so on.

    A cell that it names is the `line` and `column` of a `box`. A fault in a paper has the `key` of its field.
    """
    t, (message, key) = templates.load().wording(lang), _in_paper(message)

    def control(option: Flag) -> str:
        name, value = option.name, option.value
        if not has_control(name):
            return option
        if choice_of(option):
            return f"\x02{name}={str(value).lower()}\x03{label(option, lang)}\x04"
        marked = f"\x02{name}\x03{label(flag(name), lang)}\x04"
        if value is None or isinstance(value, bool):
            return marked
        if name in ROLES:
            return t.plain("app.for_column", control=marked, choice=translated(value, lang))
        return translated(Message("help.set_to", control=marked, choice=value), lang)

    def reword(text: str) -> str:
        for phrase, instead in () if isinstance(text, Flag) else t.find("app.phrases"):
            text = text.replace(phrase, instead)
        return each_option(text, control)

    parts = _MARKED.split(translated(message, lang, t.find("app.messages"), reword))
    box = next((boxes[file] for file in _files(message) if file in boxes), None)
    line, column = (
        message.cell if box and isinstance(message, Message) and message.key.startswith("table.") else (0, "")
    )
    return {"parts": parts, "box": box, "line": line, "column": column, "key": key}


def _files(message: str) -> Iterator[str]:
    return (
        (str(m.slots["file"]) for m in message.within() if "file" in m.slots)
        if isinstance(message, Message)
        else iter(())
    )


def _in_paper(message: str) -> tuple[str, str]:
    """A fault in the editor's exam.toml is told by its section and question, and not by its key."""
    if not isinstance(message, Message) or message.key != "toml.fault" or str(message.slots["file"]) != PAPER_FILE:
        return message, ""
    key, problem = str(message.slots["key"]), message.slots["problem"]
    assert isinstance(problem, Reworded) and isinstance(problem.text, str)
    places = re.findall(r"(sections|questions|parts)\[(\d+)\]", key)
    place = [Message(f"browser.place.{name}", n=n) for name, n in places]
    return Message("browser.in_paper", place=place, problem=problem.text) if place else problem.text, key


def fault(error: TutorError, lang: str, boxes: Mapping[str, str]) -> dict[str, Any]:
    """A doubt is its question, and `readings` for the page to offer as buttons."""
    if not error.readings:
        return told(error.args[0], lang, boxes)
    readings = [
        {
            "text": translated(wording, lang),
            "option": option,
            "value": list(value) if isinstance(value, tuple) else value,
        }
        for wording, option, value in error.readings
    ]
    return told(error.args[0].slots["question"], lang, boxes) | {"readings": readings}

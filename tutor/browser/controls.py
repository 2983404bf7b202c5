"""A message for the page: it names the control that cures a fault, in place of the flag, and the cell to point at."""

import re
from typing import Any

from tutor.document import templates
from tutor.mentions import choice_of, each_option, has_control, label
from tutor.messages import Flag, Message, TutorError, flag, translated

ROLES = ("categorical", "numeric", "target", "id", "weight", "class_counts", "ignore")
"""The options that are set in the menu over a column."""

# The reader takes control characters out of a table, so none of a user's text can pass for a control.
_MARKED = re.compile("\x02([\\w=-]+)\x03(.*?)\x04")


def told(message: str, lang: str) -> dict[str, Any]:
    """`parts` are text, a control (with `=` and its choice, if one is named), its name, text, and so on."""
    t = templates.load().wording(lang)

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
    line, column = cell_of(message)
    return {"parts": parts, "line": line, "column": column}


def fault(error: TutorError, lang: str) -> dict[str, Any]:
    """A doubt is its question, and `readings` for the page to offer as buttons."""
    if not error.readings:
        return told(error.args[0], lang)
    readings = [
        {
            "text": translated(wording, lang),
            "option": option,
            "value": list(value) if isinstance(value, tuple) else value,
        }
        for wording, option, value in error.readings
    ]
    return told(error.args[0].slots["question"], lang) | {"readings": readings}


def cell_of(message: str) -> tuple[object, object]:
    """In the table's box, where it names one."""
    return message.cell if isinstance(message, Message) and message.key.startswith("table.") else (None, None)

"""A message for the page: it names the control that cures a fault, in place of the flag, and the cell to point at."""

import re
from collections.abc import Mapping
from typing import Any

from tutor.document import templates
from tutor.document.wording import Wording
from tutor.messages import SLOT, Message, look_up, translated
from tutor.options import ALL

ROLES = ("categorical", "numeric", "target", "id", "weight", "class_counts", "ignore")
"""The options that are set in the menu over a column."""

_FLAG = re.compile(r"--([a-z]+(?:-[a-z]+)*)(?: (\{\{\w+\}\}|[a-z0-9][\w-]*|N\b|X\b|FILE))?")
_FLAG_SLOTS = ("flag", "one", "other", "setting", "key", "rules")
# The reader takes control characters out of a table, so none of a user's text can pass for a control.
_MARKED = re.compile("\x02([\\w=-]+)\x03(.*?)\x04")


def told(message: str, lang: str) -> dict[str, Any]:
    """`parts` are text, a control (with `=` and its choice, if one is named), its name, text, and so on."""
    t = templates.load().wording(lang)

    def reword(sentence: str, slots: Mapping[str, object]) -> str:
        flags = {name: value for name in _FLAG_SLOTS if _FLAG.match(value := translated(slots.get(name), lang))}
        return _with_controls(SLOT.sub(lambda slot: flags.get(slot[1], slot[0]), sentence), t)

    parts = _MARKED.split(translated(message, lang, t.find("app.messages"), reword))
    line, column = cell_of(message)
    return {"parts": parts, "line": line, "column": column}


def cell_of(message: str) -> tuple[object, object]:
    """In the table's box, where it names one."""
    return message.cell if isinstance(message, Message) and message.key.startswith("table.") else (None, None)


def named(flags: str, lang: str) -> str:
    t = templates.load().wording(lang)
    return _MARKED.sub(r"\2", _with_controls(flags.replace(" --", t.plain("app.comma") + "--"), t))


def _with_controls(sentence: str, t: Wording) -> str:
    def control(flag: re.Match[str]) -> str:
        name, value = flag[1].replace("-", "_"), flag[2]
        if name not in ALL and name.startswith("no_"):
            name, value = name.removeprefix("no_"), "false"
        if name not in t.find("app.control"):
            return flag[0]
        label = t.plain(f"app.control.{name}")
        if choice := look_up(t.sentences, f"app.choice.{'toggle' if ALL[name].kind == 'toggle' else name}.{value}"):
            name, label, value = f"{name}={value}", t.plain("app.set_to", control=label, choice=choice), None
        marked = f"\x02{name}\x03{label}\x04"
        if value and value.startswith("{"):
            return t.plain("app.for_column" if name in ROLES else "app.set_to", control=marked, choice=value)
        return f"{marked} {value}" if value and not value.isupper() else marked

    for phrase, instead in t.find("app.phrases"):
        sentence = sentence.replace(phrase, instead)
    return _FLAG.sub(control, sentence)

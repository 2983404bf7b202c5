"""How each front end words an option that a message mentions. The command line takes the flag as it stands."""

import json
import re
from collections.abc import Callable
from keyword import iskeyword

from tutor.messages import Flag, Message, flag, translated, worded
from tutor.options import ALL, EXAMINING

_MENTION = re.compile(r"--([a-z]+(?:-[a-z]+)*)(?: (\{\{\w+\}\}|[\w-]+))?", re.ASCII)


def each_option(text: str, spell: Callable[[Flag], str]) -> str:
    """A sentence, or a `Flag`, with each declared option as `spell` words it."""
    if isinstance(text, Flag):
        return spell(text) if text.name in ALL else text

    def spelt(mention: re.Match[str]) -> str:
        name, word = mention[1].replace("-", "_"), mention[2] or ""
        negated = name not in ALL and name.startswith("no_")
        if not (option := ALL.get(name := name.removeprefix("no_") if negated else name)):
            return mention[0]
        rest = f" {word}" if word else ""
        if option.kind in ("switch", "toggle"):
            return spell(flag(name, not negated)) + rest
        if word in (*option.choices, "none", "all") or word.startswith("{") or word.isdecimal():
            return spell(flag(name, word))
        return spell(flag(name)) + ("" if word == option.metavar else rest)

    return _MENTION.sub(spelt, text)


def as_keywords(text: str) -> str:
    """For Python: `max_depth=2`."""
    return each_option(text, _keyword)


def as_keyword(name: str) -> str:
    """`lambda` is Python's own word, so it is written `lambda_`."""
    return name + "_" * iskeyword(name)


def _keyword(option: Flag) -> str:
    value = str(option.value) if isinstance(option.value, bool) else _literal(option)
    name = as_keyword(option.name)
    return f"`{name}`" if option.value is None else f"`{name}={value}`"


def as_settings(text: str) -> str:
    """For a TOML file: `max-depth = 2`. What no file can set stays a flag."""
    return each_option(text, lambda option: _setting(option) if option.name in EXAMINING else option)


def _setting(option: Flag) -> str:
    key = option.name.replace("_", "-")
    return f"`{key}`" if option.value is None else f"`{key} = {_literal(option)}`"


def _literal(option: Flag) -> str:
    if isinstance(value := option.value, str) and ALL[option.name].kind in ("whole", "number"):
        return value
    return json.dumps(value[0] if isinstance(value, tuple) and len(value) == 1 else value, ensure_ascii=False)


def as_labels(text: str, lang: str) -> str:
    """For a page: `text` is one or more flags, which become the labels of their controls."""
    return translated([each_option(one, lambda option: label(option, lang)) for one in re.split(" (?=--)", text)], lang)


def label(option: Flag, lang: str) -> str:
    """The control's label, with the choice or the value that it is set to."""
    if not has_control(option.name):
        return option
    control = Message(f"help.label.{option.name}")
    if choice := choice_of(option):
        return translated(Message("help.set_to", control=control, choice=choice), lang)
    value = None if isinstance(option.value, bool) else option.value
    return translated(control, lang) + ("" if value is None else f" {translated(value, lang)}")


def choice_of(option: Flag) -> Message | None:
    """The label of its value, if its control is a menu."""
    menu = "toggle" if ALL[option.name].kind == "toggle" else option.name
    key = f"help.choice.{menu}.{str(option.value).lower()}"
    return Message(key) if option.value is not None and worded(key) else None


def has_control(name: str) -> bool:
    return worded(f"help.label.{name}")

"""What the user is told. A message is a key with slots, and its wording is in templates/lang/LANG/messages/."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

_PACKAGE = Path(__file__).parent
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
"""A wheel has the templates inside the package; a checkout has them beside it."""
SLOT = re.compile(r"\{\{(\w+)\}\}")
parted = lru_cache(maxsize=2048)(SLOT.split)
"""A sentence's words, with the names of its slots between them."""
Reword = Callable[[str, Mapping[str, object]], str] | None


class Message(str):
    """The English text, which keeps its key and slots so that it can be said in another language.

    The key's first part names the file. A slot may hold another message, or a list to be joined. An entry that is a
    list of two has the singular and the plural, chosen by the slot `n`.
    """

    key: str
    slots: Mapping[str, object]

    def __new__(cls, key: str, /, **slots: object) -> Self:
        message = super().__new__(cls, _say(key, slots, "en", {}))
        message.key, message.slots = key, slots
        return message

    def within(self) -> Iterator["Message"]:
        """This message, and all those in its slots."""
        yield self
        for value in self.slots.values():
            for item in value if isinstance(value, list | tuple) else [value]:
                yield from item.within() if isinstance(item, Message) else ()

    @property
    def cell(self) -> tuple[object, object]:
        """The first row and column that it names, or None for either. A long name is cut short, as in the text."""
        row, column = (next((m.slots[key] for m in self.within() if key in m.slots), None) for key in ("row", "column"))
        return row, column.slots.get("text") if isinstance(column, Message) else column

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.key,), dict(self.slots)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


class Reading(NamedTuple):
    """One of the tables that a file may mean, and the option that picks it."""

    wording: Message
    option: str
    value: str | tuple[str, ...] | bool = True

    @property
    def flag(self) -> str:
        text = (
            "" if isinstance(self.value, bool) else self.value if isinstance(self.value, str) else ",".join(self.value)
        )
        return f"{flag(self.option)} " + (text if re.fullmatch(r"[\w.,-]*", text) else f'"{text}"')


class Readings(tuple[Reading, ...]):
    """Said one to a line."""


class TutorError(Exception):
    """A problem that the user can mend. The message names the file, the place and the cure."""

    @property
    def readings(self) -> tuple[Reading, ...]:
        """If the error is a doubt about a table, what it may mean."""
        slots = getattr(self.args[0], "slots", {}) if self.args else {}
        inner = slots.get("problem")
        return inner.readings if isinstance(inner, TutorError) else tuple(slots.get("readings", ()))


def doubt(question: Message, readings: Iterable[Reading]) -> TutorError:
    return refusal("common.doubt", question=question, readings=Readings(readings))


def refusal(key: str, /, **slots: object) -> TutorError:
    return TutorError(Message(key, **slots))


def translated(text: object, lang: str, own: Mapping[str, Any] | None = None, reword: Reword = None) -> str:
    """A message, an error or a slot's value in a language. `own` is the [messages] table of a user's wording.

    `reword` changes each sentence before its slots, which hold the user's own text, are filled.
    """
    if isinstance(text, TutorError) and len(text.args) == 1:
        text = text.args[0]
    if isinstance(text, Message):
        return _say(text.key, text.slots, lang, own or {}, reword)
    if isinstance(text, Readings):
        lines = (Message("common.reading", flag=one.flag.strip(), wording=one.wording) for one in text)
        return "".join(translated(line, lang, own, reword) for line in lines)
    if isinstance(text, list | tuple):
        return _say("common.comma", {}, lang, own or {}).join(translated(item, lang, own, reword) for item in text)
    return str(text)


def look_up(entries: Any, key: str) -> Any:
    """The entry under a dotted key, or None."""
    for part in key.split("."):
        entries = entries.get(part) if isinstance(entries, dict) else None
    return entries


def worded(key: str) -> bool:
    name, _, rest = key.partition(".")
    return look_up(area("en", name), rest) is not None


def laid_over(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    nested = [key for key in changes if isinstance(changes[key], Mapping) and isinstance(base.get(key), Mapping)]
    return {**base, **changes} | {key: laid_over(base[key], changes[key]) for key in nested}


def _say(key: str, slots: Mapping[str, object], lang: str, own: Mapping[str, Any], reword: Reword = None) -> str:
    name, _, rest = key.partition(".")
    sentence = look_up(own, key) or look_up(area(lang, name), rest) or look_up(area("en", name), rest)
    if isinstance(sentence, list):
        sentence = sentence[0 if slots.get("n") == 1 else -1]
    sentence = reword(str(sentence), slots) if reword else str(sentence)
    return SLOT.sub(lambda slot: translated(slots.get(slot[1], slot[0]), lang, own, reword), sentence)


@cache
def area(lang: str, name: str) -> dict[str, Any]:
    path = TEMPLATES / "lang" / lang / "messages" / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}

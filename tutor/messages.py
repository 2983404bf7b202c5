"""All wording is a key with slots, filled from a language's catalogue. Pages and messages share that.

A message is what the user is told, and its sentence is in templates/lang/LANG/messages/. A sentence writes an option as
its flag, and a slot holds one as a `Flag`. `tutor.mentions` words them for the other front ends.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

_PACKAGE = Path(__file__).parent
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"
"""A wheel has the templates inside the package; a checkout has them beside it."""
SLOT = re.compile(r"\{\{(\w+)\}\}")
parted = lru_cache(maxsize=2048)(SLOT.split)
"""A sentence's words, with the names of its slots between them."""
Reword = Callable[[str], str]
"""Words the options in a sentence, or a `Flag`, as one front end does. It never sees the user's own text."""
Setting = str | tuple[str, ...] | int | None


@dataclass(frozen=True)
class Catalogue:
    """The sentences of one language. A list of two is the singular and the plural, chosen by the slot `n`."""

    lang: str
    sentences: Mapping[str, Any]

    def find(self, key: str) -> Any:
        if key not in self._found:
            if (entry := look_up(self.sentences, key)) is None:
                raise refusal("render.no_entry", lang=self.lang, key=repr(key))
            self._found[key] = entry
        return self._found[key]

    @cached_property
    def _found(self) -> dict[str, Any]:
        return {}

    def fill(
        self, key: str, slots: Mapping[str, object], show: Callable[[object], str], reword: Reword | None = None
    ) -> str:
        sentence = self.find(key)
        if isinstance(sentence, list):
            sentence = sentence[0 if slots.get("n") == 1 else -1]
        pieces = list(parted(reword(str(sentence)) if reword else str(sentence)))
        for place in range(1, len(pieces), 2):
            name = pieces[place]
            pieces[place] = show(slots[name] if name in slots else self._default(key, name))
        return "".join(pieces)

    def _default(self, key: str, slot: str) -> str:
        """For a slot that the caller did not fill."""
        raise refusal("render.no_slot", lang=self.lang, key=key, slot=f"{{{{{slot}}}}}")


class Flag(str):
    """An option, and perhaps its value, as the command line writes them."""

    name: str
    value: Setting


def flag(name: str, value: Setting = None) -> Flag:
    typed = "" if value is None or isinstance(value, bool) else ",".join(value) if isinstance(value, tuple) else value
    quoted = typed if re.fullmatch(r"[\w.,/-]*", str(typed)) else f'"{typed}"'
    made = Flag(f"--{'no-' * (value is False)}{name.replace('_', '-')} {quoted}".strip())
    made.name, made.value = name, value
    return made


class Message(str):
    """The English text, which keeps its key and slots so that it can be said in another language.

    The key's first part names the file. A slot may hold another message, or a list to be joined.
    """

    key: str
    slots: Mapping[str, object]

    def __new__(cls, key: str, /, **slots: object) -> Self:
        return cls._written(_say(key, slots, "en"), key, slots)

    @classmethod
    def _written(cls, text: str, key: str, slots: Mapping[str, object]) -> Self:
        message = str.__new__(cls, text)
        message.key, message.slots = key, slots
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return self._written, (str(self), self.key, self.slots)

    def reworded(self, reword: Reword) -> Self:
        """The same message, whose English text words its options another way."""
        return self._written(translated(self, "en", reword=reword), self.key, self.slots)

    @property
    def options(self) -> tuple[str, ...]:
        """The names of those that it mentions, which are the cause or the cure, in the order of the text."""

        def marked(text: str) -> str:
            return re.sub(r"--([a-z][a-z-]*)", "\0\\1\0", text.split()[0] if isinstance(text, Flag) else text)

        names = translated(self, "en", reword=marked).split("\0")[1::2]
        return tuple(dict.fromkeys(name.replace("-", "_") for name in names))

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


class Reworded(NamedTuple):
    """For a slot: a message whose options are worded one way whoever shows it, as those of a TOML file are."""

    text: object
    reword: Reword


class Reading(NamedTuple):
    """One of the tables that a file may mean, and the option that picks it."""

    wording: Message
    option: str
    value: str | tuple[str, ...] | bool = True


class Readings(tuple[Reading, ...]):
    """For a slot: they are said one to a line."""


class TutorError(Exception):
    """A problem that the user can mend. The message names the file, the place and the cure."""

    @property
    def options(self) -> tuple[str, ...]:
        """The names of the options that cause or cure it."""
        return next(filter(None, (message.options for message in self._messages)), ())

    @property
    def readings(self) -> tuple[Reading, ...]:
        """If it is a doubt about a table, what the table may mean."""
        return next((slot for m in self._messages for slot in m.slots.values() if isinstance(slot, Readings)), ())

    @property
    def _messages(self) -> Iterator[Message]:
        return (inner for message in self.args if isinstance(message, Message) for inner in message.within())


def refusal(key: str, /, **slots: object) -> TutorError:
    return TutorError(Message(key, **slots))


def doubt(question: Message, readings: Iterable[Reading]) -> TutorError:
    return refusal("common.doubt", question=question, readings=Readings(readings))


def translated(text: object, lang: str, own: Mapping[str, Any] | None = None, reword: Reword | None = None) -> str:
    """A message, an error or a slot's value in a language. `own` is the [messages] table of a user's wording."""
    match text:
        case TutorError(args=(message,)):
            return translated(message, lang, own, reword)
        case Message():
            return _say(text.key, text.slots, lang, own, reword)
        case Flag() if reword:
            return reword(text)
        case Reworded():
            return translated(text.text, lang, own, text.reword)
        case Readings():
            lines = ({"flag": flag(one.option, one.value), "wording": one.wording} for one in text)
            return "".join(_say("common.reading", slots, lang, own, reword) for slots in lines)
        case list() | tuple():
            return _say("common.comma", {}, lang, own).join(translated(item, lang, own, reword) for item in text)
    return str(text)


def _say(
    key: str, slots: Mapping[str, object], lang: str, own: Mapping[str, Any] | None = None, reword: Reword | None = None
) -> str:
    def show(value: object) -> str:
        return translated(value, lang, own, reword)

    if own and look_up(own, key):
        with suppress(TutorError):  # Her sentence has a slot that is gone. That must not hide what is to be told.
            return Catalogue(lang, own).fill(key, slots, show, reword)
    return _built_in(lang, key.partition(".")[0]).fill(key, slots, show, reword)


@cache
def _built_in(lang: str, name: str) -> Catalogue:
    """One file at a time, since most runs need few. A teacher's own language has the English messages."""
    return Catalogue(lang, {name: area(lang, name) or area("en", name)})


@cache
def area(lang: str, name: str) -> dict[str, Any]:
    path = TEMPLATES / "lang" / lang / "messages" / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


def worded(key: str) -> bool:
    name, _, rest = key.partition(".")
    return look_up(area("en", name), rest) is not None


def look_up(entries: Any, key: str) -> Any:
    """The entry under a dotted key, or None."""
    for part in key.split("."):
        entries = entries.get(part) if isinstance(entries, dict) else None
    return entries


def laid_over(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    nested = [key for key in changes if isinstance(changes[key], Mapping) and isinstance(base.get(key), Mapping)]
    return {**base, **changes} | {key: laid_over(base[key], changes[key]) for key in nested}

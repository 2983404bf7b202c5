"""A TOML file that a teacher writes, by hand or in the browser page. Each fault is named by its key."""

import json
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tutor.examples import named
from tutor.mentions import as_settings
from tutor.messages import Message, Reworded, TutorError, refusal
from tutor.options import Option, checked
from tutor.table import suggest


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise refusal("toml.unreadable", file=path, reason=error.strerror) from error
    except UnicodeDecodeError as error:
        raise refusal("toml.encoding", file=path) from error
    except tomllib.TOMLDecodeError as error:
        raise refusal("toml.syntax", file=path, reason=str(error)) from error


def toml_text(table: Mapping[str, Any], path: str = "") -> str:
    """The standard library only reads TOML. None is left out, and so is an empty list or table."""
    lines, below = [], []
    for key, value in table.items():
        if isinstance(value, dict) and key == "settings":
            below += [f"\n[{path}{key}]\n{toml_text(value)}"] * bool(value)
        elif isinstance(value, list) and all(isinstance(item, dict) for item in value):
            below += [f"\n[[{path}{key}]]\n{toml_text(item, f'{path}{key}.')}" for item in value]
        elif value is not None:
            lines.append(f"{_pair(key, value)}\n")
    return "".join(lines + below)


def _pair(key: str, value: object) -> str:
    return f"{key if re.fullmatch('[A-Za-z0-9_-]+', key) else _literal(key)} = {_literal(value)}"


def _literal(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(map(_pair, value, value.values()))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return json.dumps(value, ensure_ascii=False)


class TomlFile:
    def __init__(self, path: Path, version: int, known: Sequence[str], cures: Mapping[str, str] = {}) -> None:
        self.path = path
        record = read_toml(path)
        if type(record.get("version")) is not int:
            raise self.fault("version", Message("toml.no_version", version=version))
        if record["version"] != version:
            raise self.fault("version", Message("toml.other_version", version=version))
        self.record = self.table(record, "", known, cures)

    def fault(self, key: str, problem: object) -> TutorError:
        message = problem.args[0] if isinstance(problem, TutorError) else problem
        return refusal("toml.fault", file=self.path, key=key, problem=Reworded(message, as_settings))

    def table(self, value: object, key: str, known: Sequence[str], cures: Mapping[str, str] = {}) -> dict[str, Any]:
        """`cures` are for keys that belong elsewhere."""
        if not isinstance(value, dict):
            raise self.fault(key, Message("toml.not_table", name=known[0]))
        for name in value:
            if name not in known:
                cure = cures.get(name.replace("-", "_")) or suggest(name, known)
                raise self.fault(f"{key}.{name}".lstrip("."), Message("toml.no_key", cure=cure))
        return value

    def text(self, value: object, key: str) -> str:
        if not isinstance(value, str):
            raise self.fault(key, Message("toml.not_text"))
        # In double quotes, TOML makes \frac a form feed and "rac", and \times a tab and "imes".
        if re.search(r"[\b\f]|\r(?!\n)|\$[^$\n]*\t[a-z][^$\n]*\$", value):
            raise self.fault(key, Message("toml.backslash"))
        return value

    def file(self, value: object, key: str, or_example: bool = False) -> Path | str:
        if not isinstance(value, str):
            raise self.fault(key, Message("toml.not_file"))
        path = self.path.parent / value.replace("\\", "/")
        if not path.is_file() and not (or_example and named(value)):
            raise self.fault(key, Message("toml.no_file", file=path, name=self.path.name))
        return path if path.is_file() else value

    def settings(self, value: object, key: str, known: Mapping[str, Option]) -> dict[str, Any]:
        """Options, spelt with - or with _."""
        spellings = [*known, *(name.replace("_", "-") for name in known if "_" in name)]
        settings: dict[str, Any] = {}
        for typed, setting in self.table(value, key, spellings).items():
            name = typed.replace("-", "_")
            if name in settings:
                raise self.fault(key, Message("toml.twice"))
            if known[name].kind == "table":
                setting = self.file(setting, f"{key}.{typed}")
            with self.blaming(f"{key}.{typed}".lstrip(".")):
                settings |= checked({name: setting})
        return settings

    @contextmanager
    def blaming(self, key: str, section: str = "", settings: Collection[str] = ()) -> Iterator[None]:
        """An error is the key's, unless it mentions one of the section's settings."""
        try:
            yield
        except TutorError as error:
            named = (f"{section}.{name}" for name in error.options if name in settings)
            raise self.fault(next(named, key), error) from error

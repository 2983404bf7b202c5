"""The declared options as flags."""

import re
from collections.abc import Callable, Mapping
from typing import Any

import click

from tutor.messages import flag
from tutor.options import ALL, Option


def text(value: str) -> str:
    """Under an ASCII locale, Python hands over a Chinese argument as undecoded bytes."""
    return value.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def count_or_names(value: str) -> int | str:
    return int(value) if re.fullmatch(r"\s*[-+]?\d+\s*", value) else text(value)


_KINDS: dict[str, dict[str, Any]] = {
    "text": {"type": text},
    "names": {"type": text, "multiple": True, "callback": lambda _context, _flag, names: names or None},
    "count-or-names": {"type": count_or_names},
    "whole": {"type": int},
    "switch": {"is_flag": True},
}


def flags(*names: str, declared: Mapping[str, Option] = ALL) -> Callable[[click.Command], click.Command]:
    def add(command: click.Command) -> click.Command:
        for name in dict.fromkeys(names):
            option = declared[name]
            spelling = flag(name) + (f"/{flag(f'no_{name}')}" if option.kind == "toggle" else "")
            choices = [*option.choices, *option.aliases]
            how = {"type": click.Choice(choices)} if choices else _KINDS.get(option.kind, {})
            command.params.append(click.Option([spelling], metavar=option.metavar, default=None, **how))
        return command

    return add

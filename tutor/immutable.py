"""Dataclasses that mypy keeps from changing. Having Python do so takes a twentieth of an exam's time."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(*, eq: bool = True, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    """`dataclass` compiles each method anew at every start, so it is left only `__init__`. There is no `repr`."""

    def made(cls: Any) -> Any:
        dataclass(cls, eq=False, kw_only=kw_only, repr=False)
        if eq:
            key = attrgetter(*(each.name for each in fields(cls) if each.compare))
            cls.__eq__ = lambda self, other: key(self) == key(other) if type(other) is type(self) else NotImplemented
            cls.__hash__ = lambda self: hash(key(self))
        return cls

    return made

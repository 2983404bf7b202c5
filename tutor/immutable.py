"""Dataclasses that mypy keeps from changing. Having Python do so takes a twentieth of an exam's time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def immutable(*, eq: bool = True, kw_only: bool = False) -> Callable[[type[T]], type[T]]:
    """Without a `repr`, which would be one more method to compile at every start."""
    return dataclass(eq=eq, unsafe_hash=eq, kw_only=kw_only, repr=False)

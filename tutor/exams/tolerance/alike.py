"""Small tables have the same few quantities over and over, so what is worked out for one serves its likes."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from tutor.calculator.numbers.quantities import Quantity

P = ParamSpec("P")
T = TypeVar("T")

_firsts: WeakValueDictionary[Hashable, Quantity] = WeakValueDictionary()


def once_for_alike(function: Callable[Concatenate[Quantity, P], T]) -> Callable[Concatenate[Quantity, P], T]:
    """Quantities themselves are told apart by identity, since two questions may well have the same counts."""
    cached: Any = lru_cache(maxsize=2048)(function)

    @wraps(function)
    def shared(quantity: Quantity, /, *args: P.args, **options: P.kwargs) -> T:
        result: T = cached(_first(quantity), *args, **options)
        return result

    return shared


@lru_cache(maxsize=256)
def _first(quantity: Quantity) -> Quantity:
    return _firsts.setdefault((quantity.settings, _figures(quantity)), quantity)


def _figures(part: Any) -> Hashable:
    """Every field but the settings, which a quantity shares with its operands."""
    if hasattr(part, "settings"):
        return type(part), *[_figures(getattr(part, name)) for name in part.__match_args__[1:]]
    return tuple(map(_figures, part)) if type(part) is tuple else part

"""The declared options as Python keywords."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

from tutor.mentions import as_keyword, as_keywords
from tutor.messages import Message, TutorError, refusal
from tutor.options import Option

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


def keywords(options: Mapping[str, Option]) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """For a public function that ends in `**options`. It takes just these, and `help` and notebooks list them."""

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        signature = inspect.signature(function)
        own = {name: one for name, one in signature.parameters.items() if one.kind is not one.VAR_KEYWORD}
        names = {as_keyword(name): name for name in options if name not in own}
        more = (inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None) for name in names)

        @wraps(function)
        def public(*args: Arguments.args, **given: Arguments.kwargs) -> Returned:
            for name in given.keys() & names.keys() - options.keys():
                given[names[name]] = given.pop(name)
            if unknown := [name for name in given if name not in own and name not in options]:
                raise refusal("options.unknown", name=unknown[0], names=list(options))
            with naming_keywords():
                return function(*args, **given)

        vars(public)["__signature__"] = signature.replace(parameters=[*own.values(), *more])
        return public

    return decorate


@contextmanager
def naming_keywords() -> Iterator[None]:
    """An error's text names keywords in place of flags. It is also a decorator."""
    try:
        yield
    except TutorError as error:
        error.args = for_python(error.args)
        raise


def for_python(notices: Iterable[str]) -> tuple[str, ...]:
    return tuple(notice.reworded(as_keywords) if isinstance(notice, Message) else notice for notice in notices)

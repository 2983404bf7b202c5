"""LaTeX to MathML. The converter can be replaced, since ours is compiled and a browser cannot load it."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from tutor.messages import refusal

Converter = Callable[[str, bool], str]
"""From a formula, and whether it is displayed, to a <math> element. It raises ValueError for a faulty formula."""


@cache
def _math_core() -> Any:
    from math_core import LatexToMathML

    return LatexToMathML(fancy_error=False)


def _by_math_core(tex: str, block: bool) -> str:
    from math_core import LatexError

    try:
        return str(_math_core().convert_with_local_state(tex, displaystyle=block))
    except LatexError as error:
        raise ValueError(error) from error


_convert: Converter = _by_math_core


def use_converter(converter: Converter) -> None:
    global _convert
    _convert = converter
    mathml.cache_clear()


@lru_cache(maxsize=4096)
def mathml(tex: str, block: bool = False) -> str:
    try:
        markup = _convert(tex, block)
    except ValueError as error:
        raise refusal("render.formula", formula=repr(tex.strip()), reason=error) from error
    return markup.replace("&ApplyFunction;", "&#8289;")  # XML has no such entity

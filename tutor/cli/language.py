"""The language of the terminal: that of --lang, or else the system's."""

import locale
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from tutor.messages import Message, TutorError, area, translated

_chosen: dict[str, Any] = {"lang": "en"}


def told(text: object) -> str:
    """In English where the terminal cannot show the language."""
    sample = translated(Message("common.comma"), _chosen["lang"])
    return (
        translated(text, **_chosen)
        if sample.encode(sys.stderr.encoding or "utf-8", "ignore")
        else translated(text, "en")
    )


def terminal_language() -> str:
    return str(_chosen["lang"])


def choose_language(args: Sequence[str]) -> None:
    """Ahead of the real parsing, whose own errors are messages too."""
    peek = click.Command(None, params=[click.Option(["--lang"]), click.Option(["--templates"])], add_help_option=False)
    given = peek.make_context(None, list(args), resilient_parsing=True, ignore_unknown_options=True).params
    lang = _system_language() if given["lang"] in (None, "auto") else given["lang"]
    _chosen.update(lang=lang, own=None)
    if given["templates"]:
        from tutor.document.templates import load

        with suppress(TutorError):  # the command will report it
            _chosen["own"] = load(given["templates"]).wording(lang).sentences.get("messages")
    _translate_click()


def _system_language() -> str:
    names = map(os.environ.get, ("LC_ALL", "LANGUAGE", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"  # the second is how Windows names it


def _translate_click() -> None:
    """click asks gettext, which knows nothing of --lang. A sentence that we do not know stays English."""
    keys = {sentence: key for key, sentence in area("en", "click").items()}

    def gettext(text: str) -> str:
        return told(Message(f"click.{keys[text]}")) if text in keys else text

    for module in (click.core, click.decorators, click.exceptions, click.formatting, click.parser, click.types):
        vars(module).update(_=gettext, ngettext=lambda one, many, n: gettext(one if n == 1 else many))

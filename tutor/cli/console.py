"""Results to standard output; notices and progress to standard error."""

import io
import os
import sys
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from tutor.cli.language import terminal_language, told

if TYPE_CHECKING:
    from tutor.api.listener import Listener

_PATIENCE = 2.0
# What the console's code page may lack, and what means the same in ASCII.
_PLAIN = {"≤": "<=", "≠": "!=", "≈": "~", "∈": "in", "∉": "not in", "→": "->", "…": "...", "−": "-", "·": "*"}
_PLAIN |= {"├": "|", "└": "`", "│": "|", "─": "-", "’": "'", "“": '"', "”": '"'}


def prepare_streams() -> None:
    """Windows gives a pipe its old code page. If that has no Chinese, the pipe gets UTF-8, as documents do."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stays = stream.isatty() or "PYTHONIOENCODING" in os.environ or "否".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding=None if stays else "utf-8", errors="backslashreplace")


def say(text: str, err: bool = False) -> None:
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    lacking = {ord(sign): plain for sign, plain in _PLAIN.items() if not sign.encode(encoding, "ignore")}
    print(told(text).translate(lacking), file=sys.stderr if err else sys.stdout, flush=True)


def notify(notices: Iterable[str]) -> None:
    for notice in notices:
        say(notice, err=True)


def emit(content: bytes) -> None:
    """A document is UTF-8 whatever the console is."""
    stream = sys.stdout.buffer
    view = memoryview(content)
    while view:  # an unbuffered pipe may take only a part
        view = view[stream.write(view) :]
    stream.flush()


class ProgressLine:
    """One line on a terminal, from when a run has taken two seconds. Use it as a context manager."""

    def __init__(self) -> None:
        self._next = time.monotonic() + _PATIENCE if sys.stderr.isatty() else float("inf")
        self._width = 0

    def __call__(self, task: str, share: float) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + 0.2
            self._show(f"{told(task)}: {share:.0%}")

    def notify(self, notices: Iterable[str]) -> None:
        self.__exit__()
        notify(notices)

    @property
    def listener(self) -> "Listener":
        from tutor.api.listener import Listener

        return Listener(self.notify, self, terminal_language())

    def _show(self, line: str) -> None:
        width = sum(1 if sign.isascii() else 2 for sign in line)
        print("\r" + line + " " * (self._width - width), end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = width

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._show("")

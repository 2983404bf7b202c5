"""Saying how to install typst. The command names typst, since tree-tutor itself is not on PyPI."""

import os
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tutor.messages import refusal


def require_typst(message: str) -> None:
    """`message` is the key of the refusal, which says what needs it."""
    if not find_spec("typst"):
        raise refusal(message, command=_install("typst"))


def for_pdf() -> None:
    if not all(map(find_spec, ("pypdf", "typst"))):
        raise refusal("printing.pdf_needs_typst", command=_install("pypdf", "typst"))


def _install(*packages: str) -> str:
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*_installer(), *packages])


def _installer() -> list[str]:
    """The command that reaches this interpreter's environment, which a plain `pip` may not."""
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        return ["pipx", "inject", environment.name]
    if find_spec("pip"):
        return [sys.executable, "-m", "pip", "install"]
    return ["uv", "pip", "install", "--python", sys.executable]  # uv makes its environments without pip

"""Running the command as a user does."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from unittest import mock

import pytest

from tutor.cli import main

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
COMMAND = [sys.executable, "-m", "tutor"]


@dataclass
class Result:
    code: int
    out: str
    err: str


def run(*args, cwd=".", input=b""):
    """In this process, which spares each test the imports."""
    stdin = io.BytesIO(input.encode() if isinstance(input, str) else input)
    streams = {
        name: io.TextIOWrapper(buffer, "utf-8", newline="\n", write_through=True)
        for name, buffer in (("stdin", stdin), ("stdout", io.BytesIO()), ("stderr", io.BytesIO()))
    }
    code = 0
    with (
        contextlib.chdir(cwd),
        mock.patch.multiple(sys, argv=["tree-tutor", *map(str, args)], **streams),
        mock.patch("gc.freeze"),
        mock.patch("gc.set_threshold"),
    ):
        try:
            main()
        except SystemExit as stop:
            code = stop.code or 0
    return Result(code, *(streams[name].buffer.getvalue().decode(errors="replace") for name in ("stdout", "stderr")))


def spawn(*args, env=None, **options):
    """In a process of its own, for what depends on the locale, on signals or on real streams."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.Popen([*COMMAND, *map(str, args)], env=os.environ | (env or {}), **options)


def program(name):
    """The path of a program that .ci/run installs. A test that needs one is marked `full`."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def text_of(html):
    """What a browser would show of it."""
    parts = []
    parser = HTMLParser()
    parser.handle_data = parts.append
    parser.feed(html)
    parser.close()
    return "".join(parts)

"""The bootstrap samples that a teacher dictates: a line of row labels for each tree."""

import os
import re
from collections.abc import Iterable

from tutor.messages import refusal
from tutor.table.formats import read_text


def read_samples(source: object) -> tuple[tuple[str, ...], ...]:
    """From a file, from its text, or from a list of lists."""
    if isinstance(source, str | os.PathLike):
        text = source if isinstance(source, str) and "\n" in source else read_text(source)[0]
        source = text.splitlines()
    if not isinstance(source, Iterable) or not (samples := tuple(filter(None, map(_labels, source)))):
        raise refusal("models.no_samples")
    return samples


def _labels(line: object) -> tuple[str, ...]:
    """Spaces part the labels only where nothing else does, since a label may hold one."""
    if isinstance(line, str):
        parts = re.split(r"[,;\t，；、]", line)
        return tuple(filter(None, map(str.strip, parts if parts[1:] else line.split())))
    if not isinstance(line, Iterable):
        raise refusal("models.no_samples")
    return tuple(map(str, line))

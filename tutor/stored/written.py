"""What `solve`, `check` and `entropy` have written on this computer: an empty file named by each one's digest.

It is kept in the user's own application folder, so that the folder she writes to holds only what she asked for.
"""

import os
from contextlib import suppress
from pathlib import Path

from tutor.stored.manifest import digest


def note_written(content: bytes) -> None:
    with suppress(OSError):  # without the note, the file merely counts as hers
        _note(content).parent.mkdir(parents=True, exist_ok=True)
        _note(content).touch()


def was_written(content: bytes) -> bool:
    return os.path.lexists(_note(content))


def _note(content: bytes) -> Path:
    import click  # the browser page writes no file, and does without it

    return Path(click.get_app_dir("tree-tutor", roaming=False), "written", digest(content))

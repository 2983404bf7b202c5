"""tree-tutor exam"""

from pathlib import Path
from typing import Any

import click

from tutor.cli.console import ProgressLine, say
from tutor.cli.help import GroupedCommand
from tutor.cli.options import flags
from tutor.messages import Message
from tutor.options import EXAMINING


@flags("force", *EXAMINING)
@click.command(cls=GroupedCommand)
@click.argument("table")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="DIR")
@click.option("-f", "--format", "formats", multiple=True, metavar="LIST")
def exam(table: str, output: Path, formats: tuple[str, ...], force: bool, **options: Any) -> None:
    from tutor.api.exam import write_exam

    with ProgressLine() as line:
        made, written = write_exam(table, output, formats, force, options, line.listener)
    say(made.summary)
    inside = (path.relative_to(output).parts for path in written)
    names = dict.fromkeys(parts[0] + "/" * bool(parts[1:]) for parts in inside)
    say(Message("files.wrote_in", folder=output, names=list(names)))

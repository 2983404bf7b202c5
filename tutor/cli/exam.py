"""tree-tutor exam"""

from pathlib import Path
from typing import Any

import click

from tutor.cli.console import ProgressLine, say
from tutor.cli.options import flags
from tutor.messages import Message
from tutor.options import EXAMINING


@flags("force", *EXAMINING)
@click.command()
@click.argument("table")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), metavar="DIR")
@click.option("-f", "--format", "formats", multiple=True, metavar="LIST")
def exam(table: str, output: Path, formats: tuple[str, ...], force: bool, **options: Any) -> None:
    from tutor.api.exam import write_exam
    from tutor.api.listener import Listener

    with ProgressLine() as line:
        made, written = write_exam(table, output, formats, force, options, Listener(line.notify, line))
    say(made.summary)
    for name in dict.fromkeys(path.relative_to(output).parts[0] for path in written):
        say(Message("files.wrote", file=output / name))

"""tree-tutor site"""

from pathlib import Path
from typing import Any

import click

from tutor.cli.console import ProgressLine, say
from tutor.cli.help import GroupedCommand
from tutor.cli.options import flags
from tutor.messages import Message
from tutor.options import WORKING


@flags("force", "lang", "title", "templates", "app", *WORKING)
@click.command(cls=GroupedCommand)
@click.argument("tables", nargs=-1, metavar="[TABLE... | course.toml]")
@click.option("-o", "--output", default="output/site", type=click.Path(path_type=Path), metavar="DIR")
def site(tables: tuple[str, ...], output: Path, force: bool, **options: Any) -> None:
    from tutor.api.site import build_site

    with ProgressLine() as line:
        names = build_site(tables, output, options, force, line.listener)
    say(Message("course.wrote", n=sum(name.endswith(".html") for name in names), index=output / "index.html"))

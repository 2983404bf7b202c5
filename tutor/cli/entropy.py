"""tree-tutor entropy"""

from pathlib import Path
from typing import Any

import click

from tutor.cli.console import notify, say
from tutor.cli.help import GroupedCommand
from tutor.cli.language import terminal_language
from tutor.cli.options import flags, text
from tutor.cli.output import deliver, places, savings
from tutor.pages.formats import SOLUTION_FORMATS

_CRITERIA = ("entropy", "gain", "gain-ratio", "gini", "error")


@flags("force", "log_base", "digits", "rounding", "book", "exact", "lang", "title", "templates", "font")
@flags("formulas", "sheet", "encoding", "decimal")
@click.command(cls=GroupedCommand)
@click.argument("values", nargs=-1, type=text)
@click.option("--counts", type=text, metavar="N,N,...")
@click.option("--probabilities", type=text, metavar="P,P,...")
@click.option("--split", type=text, multiple=True, metavar="N:N,N:N")
@click.option("--joint", metavar="FILE")
@click.option("--criterion", type=click.Choice(_CRITERIA), default="entropy")
@click.option("-f", "--format", "formats", multiple=True, metavar="LIST")
@click.option("-o", "--output", metavar="PATH")
def entropy(values: tuple[str, ...], formats: tuple[str, ...], output: str | None, force: bool, **options: Any) -> None:
    from tutor.api.entropy import entropy_pages

    inputs = {name: options.pop(name) for name in ("counts", "probabilities", "split", "joint", "criterion")}
    wanted = places(output or "-", formats, "entropy", SOLUTION_FORMATS) if output or formats else {}
    if options["lang"] in (None, "auto") and terminal_language() != "en":  # else Chinese names still decide it
        options["lang"] = terminal_language()
    pages = entropy_pages(values, inputs, options, notify)
    contents = {format: pages.output(format, saving) for format, saving in savings(wanted, options).items()}
    written = deliver(contents, wanted, [Path(inputs["joint"])] if inputs["joint"] else [], force)
    if written or not wanted:
        say(pages.text() + "\n" * bool(written))
    for message in written:
        say(message)

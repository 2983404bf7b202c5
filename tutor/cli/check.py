"""tree-tutor check"""

import sys
from dataclasses import replace
from typing import Any

import click

from tutor.cli.console import ProgressLine, say
from tutor.cli.help import GroupedCommand
from tutor.cli.language import terminal_language
from tutor.cli.options import flags
from tutor.cli.output import deliver, places, savings
from tutor.options import CHECKING, WRITING
from tutor.pages.formats import CHECK_FORMATS


@flags("force", *WRITING, *CHECKING)
@click.command(cls=GroupedCommand)
@click.argument("table")
@click.argument("tree")
@click.option("-f", "--format", "formats", multiple=True, metavar="LIST")
@click.option("-o", "--output", metavar="PATH")
def check(table: str, tree: str, formats: tuple[str, ...], output: str | None, force: bool, **options: Any) -> None:
    from tutor.api.check import Check
    from tutor.assignment import prepare
    from tutor.document.wording import language_of

    assignment = prepare(table, options | {"tree": tree})
    name = f"{assignment.dataset.name}-check"
    wanted = places(output or "-", formats, name, CHECK_FORMATS) if output or formats else {}
    ProgressLine().listener.read(assignment)
    if options["lang"] in (None, "auto"):
        lang = language_of(assignment.dataset, otherwise=terminal_language())
        assignment = replace(assignment, options={**assignment.options, "lang": lang})
    verdict = Check(assignment)
    contents = {format: verdict._output(format, saving) for format, saving in savings(wanted, options).items()}
    written = deliver(contents, wanted, assignment.files, force)
    if written or not wanted:
        say(repr(verdict) + "\n" * bool(written))
    for message in written:
        say(message)
    sys.exit(0 if verdict.right else 1)

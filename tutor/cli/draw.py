"""tree-tutor draw"""

from typing import Any

import click

from tutor.cli.console import ProgressLine, say
from tutor.cli.help import GroupedCommand
from tutor.cli.options import flags
from tutor.cli.output import deliver, places, savings
from tutor.options import DRAWING
from tutor.pages.formats import SOLUTION_FORMATS


@flags("force", "lang", "title", "font", "formulas", *DRAWING)
@click.command(cls=GroupedCommand)
@click.argument("tree")
@click.option("-f", "--format", "formats", multiple=True, metavar="LIST")
@click.option("-o", "--output", default="output", metavar="PATH")
def draw(tree: str, formats: tuple[str, ...], output: str, force: bool, **options: Any) -> None:
    from tutor.api.draw import drawing_files, prepare_tree

    assignment = prepare_tree(tree, options)
    wanted = places(output, formats, assignment.dataset.name, SOLUTION_FORMATS)
    with ProgressLine() as line:
        contents, outline = drawing_files(assignment, savings(wanted, options), options, line.listener)
    if written := deliver(contents, wanted, assignment.files, force):
        say(outline() + "\n")
    for message in written:
        say(message)

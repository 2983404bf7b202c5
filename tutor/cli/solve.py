"""tree-tutor solve"""

from typing import TYPE_CHECKING, Any

import click

from tutor.cli.console import ProgressLine, say
from tutor.cli.help import GroupedCommand
from tutor.cli.options import flags
from tutor.cli.output import deliver, places, savings
from tutor.options import WORKING, WRITING
from tutor.pages.formats import SOLUTION_FORMATS as FORMATS

if TYPE_CHECKING:
    from tutor.assignment import Assignment


@flags("force", *WRITING, *WORKING)
@click.command(cls=GroupedCommand)
@click.argument("table")
@click.option("-f", "--format", "formats", multiple=True, metavar="LIST")
@click.option("-o", "--output", default="output", metavar="PATH")
def solve(table: str, formats: tuple[str, ...], output: str, force: bool, **options: Any) -> None:
    from tutor.assignment import prepare_to_solve

    write_solution(prepare_to_solve(table, options), formats, output, force, options)


def write_solution(
    assignment: "Assignment", formats: tuple[str, ...], output: str, force: bool, options: dict[str, Any]
) -> None:
    from tutor.api.files import protect
    from tutor.api.solution import solution_files

    wanted = places(output, formats, assignment.dataset.name, FORMATS)
    protect(filter(None, wanted.values()), assignment.files)
    with ProgressLine() as line:
        contents, tree = solution_files(assignment, savings(wanted, options), options, line.listener)
    if written := deliver(contents, wanted, assignment.files, force):
        say(tree() + "\n")
    for message in written:
        say(message)

"""tree-tutor logic"""

from typing import Any

import click

from tutor.cli.help import GroupedCommand
from tutor.cli.options import flags, text
from tutor.cli.solve import write_solution
from tutor.options import LOGIC, WRITING


@flags("force", *WRITING, *LOGIC)
@click.command(cls=GroupedCommand)
@click.argument("formula", type=text)
@click.option("-f", "--format", "formats", multiple=True, metavar="LIST")
@click.option("-o", "--output", default="output", metavar="PATH")
def logic(formula: str, formats: tuple[str, ...], output: str, force: bool, **options: Any) -> None:
    from tutor.api.logic import prepare_formula

    write_solution(prepare_formula(formula, options), formats, output, force, options)

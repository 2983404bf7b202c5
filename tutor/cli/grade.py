"""tree-tutor grade"""

from pathlib import Path
from typing import Any

import click

from tutor.cli.console import ProgressLine, emit, notify, say
from tutor.cli.help import GroupedCommand
from tutor.cli.options import flags
from tutor.options import GRADING


@flags(*GRADING, declared=GRADING)
@click.command(cls=GroupedCommand)
@click.argument("exam", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("answers", required=False)
@click.option("-o", "--output", default="marks.csv", metavar="FILE")
@click.option("--report", metavar="DIR", type=click.Path(path_type=Path))
@click.option("-f", "--format", "formats", multiple=True, metavar="LIST")
def grade(
    exam: Path, answers: str | None, output: str, report: Path | None, formats: tuple[str, ...], **options: Any
) -> None:
    from tutor.api.grade import Grading

    grading, file = Grading(exam, answers, options), None if output == "-" else Path(output)
    notify(grading.marks.notices())
    with ProgressLine() as line:
        written = grading.write(file, report, formats, line.listener, beside=Path())
    if not file:
        emit(grading.marks.csv())
    for text in (*grading.marks.summary(), *written) if file else written:
        say(text, err=not file)

"""tree-tutor grade"""

from pathlib import Path
from typing import Any

import click

from tutor.cli.console import ProgressLine, emit, notify, say
from tutor.cli.options import flags
from tutor.messages import Message, refusal
from tutor.options import GRADING
from tutor.pages.formats import FORMATS

_NOT_CSV = (*FORMATS, "xlsx", "xlsm", "xls", "ods", "et", "numbers", "tsv", "htm", "xml", "doc", "odt", "zip")


@flags(*GRADING)
@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("answers")
@click.option("-o", "--output", default="marks.csv", metavar="FILE")
@click.option("--report", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--charge-once/--no-charge-once", default=True)
def grade(folder: Path, answers: str, output: str, report: Path | None, charge_once: bool, **options: Any) -> None:
    from tutor.api.grade import Marks
    from tutor.api.listener import Listener

    if Path(output).suffix[1:].lower() in _NOT_CSV:
        raise refusal("grade.not_csv", output=output)
    marks = Marks(folder, answers, options, charge_once)
    notify(marks.notices())
    if report:
        with ProgressLine() as line:
            marks.report(report, Listener(line.notify, line))
    if output == "-":
        emit(marks.csv())
        return
    notify(marks.write(Path(output)))
    say(marks.summary())
    say(Message("files.wrote", file=output))
    if report:
        say(Message("report.wrote", file=report / "index.html", folder=report / "students"))

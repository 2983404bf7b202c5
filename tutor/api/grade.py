"""`tutor.grade`: marking from files, and the writing of what it gives."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tutor.api.files import drafted, previous_copy, protect, recover, write_all
from tutor.api.keywords import keywords
from tutor.api.listener import SILENT, Listener
from tutor.api.marking import Marking
from tutor.api.replacing import put_pages
from tutor.messages import Message, refusal
from tutor.options import GRADING, checked, format_names
from tutor.pages.formats import FORMATS, require
from tutor.pages.report.folder import FEEDBACK_ZIP
from tutor.stored.exams.record import zipped_exam
from tutor.stored.manifest import RECORD, REPORT
from tutor.stored.written import note_written, was_written
from tutor.table import Source, read_file

Place = str | os.PathLike[str]
_REPORT_FORMATS = "html", "pdf", "docx"
_NOT_FOR_MARKS = (*FORMATS, "xlsm", "xls", "ods", "et", "numbers", "tsv", "htm", "xml", "doc", "odt", "zip")


@keywords(GRADING)
def grade(
    folder: Place,
    answers: Source | None = None,
    *,
    output: Place | None = None,
    report: Place | None = None,
    formats: str | Iterable[str] = (),
    **options: Any,
) -> list[dict[str, Any]]:
    """Mark a sheet of answers, the teacher's own `marks`, or both. Gives the rows of marks.csv, with numbers.

    A sheet is a path, rows of dicts or a DataFrame. Each keyword is the flag of `tree-tutor grade` with that name.
    The marks and the gradebook are written only if there is an `output`.
    """
    grading = Grading(Path(folder), answers, options)
    grading.write(None if output is None else Path(output), None if report is None else Path(report), formats)
    return grading.marks.rows


class Grading:
    """One run of `grade`, on an exam's folder or its zip."""

    def __init__(self, exam: Path, answers: Source | None, options: Mapping[str, Any]) -> None:
        given = checked(options, GRADING)
        recover(exam)
        marking = Marking(zipped_exam(read_file(exam)) if exam.is_file() else exam, given)
        self.marks = marking.marks(answers, given.get("marks"), given.get("roster"))
        self._inputs = [exam, *(exam / name for name in (RECORD, *marking.key.files))]
        self._inputs += _paths(answers, given.get("roster"))
        self._her_marks = _paths(given.get("marks"))
        if answers is None:  # the file is then all that there is
            self._inputs += self._her_marks

    def write(
        self,
        output: Path | None,
        report: Path | None,
        formats: str | Iterable[str] = (),
        listener: Listener = SILENT,
        beside: Path | None = None,
    ) -> list[str]:
        """Says what it wrote. The gradebook goes in the output's folder, or in `beside` if there is no output."""
        marks, wanted, files, said = self.marks, format_names(formats, _REPORT_FORMATS), {}, []
        if wanted and not report:
            raise refusal("grade.formats_alone")
        require(wanted)
        if output:
            if (suffix := output.suffix[1:].lower()) in _NOT_FOR_MARKS:
                raise refusal("grade.not_csv", output=output)
            files[output] = marks.xlsx() if suffix == "xlsx" else marks.csv()
            said.append(Message("files.wrote", file=output))
        if marks.roster and (home := output.parent if output else beside):
            data, name = marks.gradebook()
            if home / name in files:
                raise refusal("files.input", file=home / name)
            files[home / name] = data
            said.append(Message("roster.wrote", file=home / name, column=marks.column))
        protect(files, self._inputs)
        if report:
            with drafted(marks.report(wanted or ["html"], listener), report) as drafts:
                listener.notify(put_pages(REPORT, report, drafts, [*self._inputs, *self._her_marks]))
            said.append(Message("report.wrote", file=report / "index.html", folder=report / "students"))
        if marks.uploads:
            said.append(Message("report.zip", file=report / FEEDBACK_ZIP) if report else Message("report.no_zip"))
        listener.notify(list(self._put(files, output)))
        return [*said]

    def _put(self, files: Mapping[Path, bytes], output: Path | None) -> Iterator[str]:
        """A file that holds anything that the new one lacks is kept. If she edited it, she is told how to use it."""
        olds = {path: path.read_bytes() for path in files if path.is_file()}
        kept = {path: previous_copy(path) for path, old in olds.items() if _has_more(old, files[path])}
        write_all({copy: olds[path] for path, copy in kept.items()} | dict(files), self._inputs)
        for path, copy in kept.items():
            is_unused = path == output and not self._her_marks and not was_written(olds[path])
            yield Message("grade.edited" if is_unused else "grade.kept", file=path, kept=copy)
        for content in files.values():
            note_written(content)


def _has_more(old: bytes, new: bytes) -> bool:
    return not set(old.splitlines()) <= set(new.splitlines())


def _paths(*sources: Source | None) -> list[Path]:
    return [Path(source) for source in sources if isinstance(source, str | os.PathLike)]

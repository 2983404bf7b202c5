"""The pages that the browser shows in its frame, and the files that it saves."""

import io
import zipfile
from typing import Any

from tutor.api.check import Check
from tutor.api.exam import Exam
from tutor.assignment import prepare
from tutor.browser.request import PageRequest
from tutor.course.exercises import own_exercise
from tutor.options import CHECKING
from tutor.pages.formats import Saving, file_name
from tutor.pages.site.alone import practice_alone, steps_alone
from tutor.stored.exam import RECORD
from tutor.stored.manifest import digest
from tutor.writers.html import whole_page


def solution(request: PageRequest, result: dict[str, Any]) -> None:
    result["html"] = request.pages.html()


def steps(request: PageRequest, result: dict[str, Any]) -> None:
    result["html"] = steps_alone(request.pages)


def practice(request: PageRequest, result: dict[str, Any]) -> None:
    result["html"] = practice_alone(request.pages, own_exercise(request.pages.working))


def save(request: PageRequest, result: dict[str, Any]) -> None:
    format = request.fields["format"]
    data = request.pages.output(format, Saving(request.assignment.dataset.name), request.listener.progress).content
    result["file"] = {"name": file_name(request.assignment.dataset.name, format), "data": data}


def check(request: PageRequest, result: dict[str, Any]) -> None:
    lang = request.fields["lang"]
    options = {name: value for name, value in request.options.items() if name in CHECKING}
    verdict = Check(prepare(request.table, options | {"tree": request.beside_table(request.fields["tree"])}))
    document = verdict._pages(lang=lang).document()
    result["html"] = whole_page(document)


def exam(request: PageRequest, result: dict[str, Any]) -> None:
    """What she chose for the look of her own solution has no bearing on a paper."""
    options = {name: value for name, value in request.options.items() if name not in ("detail", "ideas", "exact")}
    made = Exam(request.table, options | {"lang": request.fields["lang"]})
    request.listener.notify([made.summary, *made.notices[len(request.assignment.notices) :]])
    files, archive = made.files(["html", *request.fields["formats"]]), io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as folder:
        for name, content in files.items():
            folder.writestr(name, content)
    result |= {"html": files["papers.html"].decode(), "keys": files["keys.html"].decode()}
    name = request.assignment.dataset.name
    result |= {"id": digest(files[RECORD]), "name": options.get("title", name), "seed": made.seed}
    result["folder"] = {"name": f"{name}-exam.zip", "data": archive.getvalue()}

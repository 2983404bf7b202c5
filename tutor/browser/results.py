"""The pages that the browser shows in its frame, and the files that it saves."""

from typing import TYPE_CHECKING, Any

from tutor.assignment import prepare
from tutor.browser.downloads import together
from tutor.browser.request import MAIN_BOX, PageRequest
from tutor.options import CHECKING
from tutor.pages.formats import Saving, file_name
from tutor.table import GUESSED_ROLES
from tutor.writers.html import whole_page

if TYPE_CHECKING:
    from tutor.pages.entropy import EntropyPages

_SOLVED = ("table", "formula")


def _notify(request: PageRequest) -> None:
    """The menus over the columns already show the roles that were guessed."""
    notices = request.assignment.notices
    request.listener.notify(notice for notice in notices if getattr(notice, "key", "") not in GUESSED_ROLES)


def _counted(request: PageRequest) -> "EntropyPages":
    """For what `tree-tutor entropy` takes. `counted` has its `kind` and its `text`."""
    from tutor.api.entropy import entropy_pages

    kind, text = request.fields["counted"]["kind"], request.fields["counted"]["text"].strip()
    options = request.options | {"lang": request.fields["lang"]}
    inputs = {"criterion": options.pop("criterion", "gain")}
    if kind == "splits":
        inputs["split"] = tuple(filter(str.strip, text.splitlines()))
    elif kind == "joint":
        inputs[kind] = request.saved(request.fields["table"] | {"text": text}, MAIN_BOX)
    elif kind != "values":
        inputs[kind] = text
    return entropy_pages(text.split() if kind == "values" else (), inputs, options, request.listener.notify)


def solution(request: PageRequest, result: dict[str, Any]) -> None:
    if request.start not in _SOLVED:
        result["html"] = _counted(request).output("html", Saving()).content.decode()
    else:
        _notify(request)
        result["html"] = request.pages.html()


def steps(request: PageRequest, result: dict[str, Any]) -> None:
    from tutor.pages.site.alone import steps_alone

    result["html"] = steps_alone(request.pages)


def practice(request: PageRequest, result: dict[str, Any]) -> None:
    from tutor.course.exercises import own_exercise
    from tutor.pages.site.alone import practice_alone

    result["html"] = practice_alone(request.pages, own_exercise(request.pages.working))


def save(request: PageRequest, result: dict[str, Any]) -> None:
    format, is_counted = request.fields["format"], request.start not in _SOLVED
    name = "entropy" if is_counted else request.assignment.dataset.name
    saving = Saving(name, formulas=request.fields["options"].get("formulas"))
    if is_counted:
        output = _counted(request).output(format, saving)
    else:
        _notify(request)
        output = request.pages.output(format, saving, request.listener.progress)
    result["file"] = together(f"{name}-{format}", {file_name(name, format): output.content, **output.beside})


def check(request: PageRequest, result: dict[str, Any]) -> None:
    from tutor.api.check import Check

    options = {name: value for name, value in request.options.items() if name in CHECKING}
    verdict = Check(prepare(request.table, options | {"tree": request.saved(request.fields["tree"], "")}))
    result["html"] = whole_page(verdict._pages(lang=request.fields["lang"]).document())

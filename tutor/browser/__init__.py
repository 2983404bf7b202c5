"""What the browser page asks of the package. It stands where the command line does, with controls in place of flags."""

import contextlib
import tempfile
from collections.abc import Callable, Mapping
from pkgutil import resolve_name
from typing import Any

from tutor.api.listener import Listener
from tutor.browser.controls import fault, told
from tutor.browser.request import PageRequest
from tutor.messages import TutorError, translated

_TASKS = {
    "reading": ("open_file", "read"),
    "results": ("solution", "steps", "practice", "save", "check"),
    "paper": ("open_paper", "save_paper", "preview", "exam", "save_exam"),
    "marking": ("open_marking", "mark", "save_marks"),
}
"""By module. Each is imported when it is first needed, so that a first solution does not wait for exams."""
_MODULES = {task: module for module, tasks in _TASKS.items() for task in tasks}


def answer(task: str, fields: Mapping[str, Any], report: Callable[[str, float], None]) -> dict[str, Any]:
    """The task's result, with its `notices` and any `fault`. Tables are files in a folder of the request's own."""
    lang, notices = fields["lang"], list[str]()
    listener = Listener(notices.extend, lambda step, share: report(translated(step, lang), share), lang)
    request, result = PageRequest(fields, listener), dict[str, Any]()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try:
            resolve_name(f"tutor.browser.{_MODULES[task]}:{task}")(request, result)
        except TutorError as error:
            result["fault"] = fault(error, lang, request.boxes)
    return result | {"notices": [told(notice, lang, request.boxes) for notice in dict.fromkeys(notices)]}

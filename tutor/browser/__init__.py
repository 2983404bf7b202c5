"""What the browser page asks of the package. It stands where the command line does, with controls in place of flags."""

import contextlib
import tempfile
from collections.abc import Callable, Mapping
from typing import Any

from tutor.api.listener import Listener
from tutor.browser.controls import fault, told
from tutor.browser.reading import open_file, read
from tutor.browser.request import PageRequest
from tutor.browser.results import check, exam, practice, save, solution, steps
from tutor.messages import TutorError, translated

_TASKS = {task.__name__: task for task in (open_file, read, solution, steps, practice, save, check, exam)}


def answer(task: str, fields: Mapping[str, Any], report: Callable[[str, float], None]) -> dict[str, Any]:
    """The task's result, with its `notices` and any `fault`. Tables are files in a folder of the request's own."""
    lang, notices = fields["lang"], list[str]()
    request = PageRequest(fields, Listener(notices.extend, lambda step, share: report(translated(step, lang), share)))
    result: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try:
            _TASKS[task](request, result)
        except TutorError as error:
            result["fault"] = fault(error, lang)
    return result | {"notices": [told(notice, lang) for notice in dict.fromkeys(notices)]}

"""The page's state as a table and options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any

from tutor.api.listener import Listener
from tutor.api.logic import prepare_formula
from tutor.assignment import Assignment, prepare_to_solve
from tutor.document import templates
from tutor.options import ALL
from tutor.pages.solution import Pages

MAIN_BOX = "text"
FOREST_SEED = "forest_seed"
"""The control for `seed` beside the table. The Exam tab has its own."""


@dataclass
class PageRequest:
    fields: Mapping[str, Any]
    """`lang`, `table` and `options`, and what the task adds. A table is a `name` with its `text`, or an `example`."""
    listener: Listener
    boxes: dict[str, str] = field(default_factory=dict)
    """For each file that stands for typed text, the box that it came from: MAIN_BOX, or an option's name."""

    @property
    def start(self) -> str:
        """What she starts from: `table`, or the `kind` of the `counted` text that stands in its place."""
        return str(self.fields.get("counted", {}).get("kind", "table"))

    @cached_property
    def table(self) -> str:
        table = self.fields["table"]
        return str(table.get("example") or self.saved(table, MAIN_BOX))

    @cached_property
    def options(self) -> dict[str, Any]:
        typed = {"seed" if name == FOREST_SEED else name: value for name, value in self.fields["options"].items()}
        return {name: self._typed(name, value) for name, value in typed.items()} | {"encoding": "utf-8"}

    @cached_property
    def assignment(self) -> Assignment:
        if self.start == "formula":
            return prepare_formula(self.fields["counted"]["text"].strip(), self.options)
        return prepare_to_solve(self.table, self.options)

    @cached_property
    def pages(self) -> Pages:
        own, working = self.assignment, self.assignment.work(self.listener.progress)
        detail, title = self.options.get("detail", "auto"), self.options.get("title")
        return Pages(working, templates.load(), self.fields["lang"], detail, title, own.example, own.style)

    def saved(self, file: Mapping[str, Any], box: str) -> str:
        """Under its own name, which messages then use, or a number after it if another file has that."""
        own, table = Path(Path(file["name"]).name), "" if box == MAIN_BOX else self.table
        names = chain([own.name], (f"{own.stem} ({n}){own.suffix}" for n in count(2)))
        name = next(name for name in names if name != table and not Path(name).exists())
        Path(name).write_bytes(file["text"].encode(errors="replace"))
        self.boxes[name] = box
        return name

    def _typed(self, name: str, value: Any) -> Any:
        """A control gives text, where an option may take a number or a file."""
        if isinstance(value, Mapping):
            return self.saved(value, name)
        return int(value) if ALL[name].kind in ("whole", "count-or-names") and str(value).isdecimal() else value

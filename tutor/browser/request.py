"""The page's state as a table and options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from typing import Any

from tutor.api.listener import Listener
from tutor.assignment import Assignment, prepare
from tutor.document import templates
from tutor.options import ALL
from tutor.pages.solution import Pages

FOREST_SEED = "forest_seed"
"""The control for `seed` beside the table. The exam's tab has its own, which comes first."""


@dataclass
class PageRequest:
    fields: Mapping[str, Any]
    """`lang`, `table` and `options`, and what the task adds. A table is a `name` with its `text`, or an `example`."""
    listener: Listener
    _names: list[str] = field(default_factory=list)

    @cached_property
    def table(self) -> str:
        table = self.fields["table"]
        return str(table.get("example") or saved(table))

    @cached_property
    def options(self) -> dict[str, Any]:
        typed = dict(self.fields["options"])
        typed = ({"seed": typed.pop(FOREST_SEED)} if FOREST_SEED in typed else {}) | typed
        given = {name: self._typed(name, value) for name, value in typed.items()}
        return given | {"encoding": "utf-8"}

    @cached_property
    def assignment(self) -> Assignment:
        return prepare(self.table, self.options)

    @cached_property
    def pages(self) -> Pages:
        own, working = self.assignment, self.assignment.work(self.listener.progress)
        detail, title = self.options.get("detail", "auto"), self.options.get("title")
        return Pages(working, templates.load(), self.fields["lang"], detail, title, own.example, own.style)

    def beside_table(self, file: Mapping[str, Any]) -> str:
        """Saves another of her files, under a name that neither the table nor any other has."""
        own = Path(Path(file["name"]).name)
        names = chain([own.name], (f"{own.stem} ({n}){own.suffix}" for n in count(2)))
        self._names.append(next(name for name in names if name not in (self.table, *self._names)))
        return saved({**file, "name": self._names[-1]})

    def _typed(self, name: str, value: Any) -> Any:
        """A control gives text, where an option may take a number or a file."""
        if isinstance(value, Mapping):
            return self.beside_table(value)
        return int(value) if ALL[name].kind in ("whole", "count-or-names") and str(value).isdecimal() else value


def saved(file: Mapping[str, Any]) -> str:
    """Under its own name, which messages then use."""
    path = Path(Path(file["name"]).name)
    path.write_bytes(file["text"].encode(errors="replace") if "text" in file else bytes(file["data"]))
    return path.name

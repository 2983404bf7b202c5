"""From what a user names (a table and some options) to what the calculator takes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tutor import books
from tutor.books import Style
from tutor.calculator.settings import Settings, resolve
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.grow import Progress
from tutor.calculator.tree.j48 import in_declared_order
from tutor.calculator.tree.problem import onehot_name
from tutor.calculator.working import Working, work
from tutor.dataset import Dataset, Rows
from tutor.examples import Example, named
from tutor.given import is_file, read_root, read_tree
from tutor.given.samples import read_samples
from tutor.messages import Message, flag, refusal
from tutor.options import OF_MODELS, READING, SETTINGS, checked
from tutor.table import LAST_TARGET, ReadOptions, Source, find_name, read_rows, read_table, split_names


@dataclass(frozen=True)
class Assignment:
    dataset: Dataset
    settings: Settings
    validation: Rows | None
    new_rows: Rows | None
    example: Example | None
    files: tuple[Path, ...]
    """Those that were read, which no output may replace."""
    style: Style
    given: Given | None = None
    options: Mapping[str, Any] = field(default_factory=dict)
    """As the user gave them."""
    formula: str | None = None

    def settings_under(self, changes: Mapping[str, Any]) -> Settings:
        """Had the user added these options."""
        given = _laid_over({**self.options, **changes}, self.style.book, self.example)
        return replace(_settings(given), prefer=self.settings.prefer)

    @property
    def notices(self) -> tuple[str, ...]:
        tables = (self.dataset, self.validation, self.new_rows)
        return tuple(notice for rows in tables if rows for notice in rows.notices)

    def work(self, progress: Progress | None = None) -> Working:
        working = work(self.dataset, self.settings, self.validation, self.new_rows, progress, self.given)
        return replace(working, formula=self.formula)


def prepare(table: Source, options: Mapping[str, Any]) -> Assignment:
    """Options about the page or the exam are passed over."""
    asked, example = checked(options), _example(table)
    notation = asked.get("book", example and example.book)
    book = books.load(notation, asked.get("templates")) if notation else books.default()
    given = _laid_over(asked, book, example)
    table = example.path if example else table
    encoded_by_default = not example and not given.keys() & {"method", "splits"}
    settings = _settings(given)
    if settings.prune in ("pre", "post") and "validation" not in given:
        raise refusal("options.prune_alone")
    if settings.curve and ("validation" in given) == ("folds" in given):
        raise refusal("models.curve")
    if "validation" in given and not _takes_validation(given):
        raise refusal("options.validation_alone")
    sources = [table, given.get("validation"), given.get("predict")]
    sources += [given[name] for name in ("tree", "samples") if is_file(given.get(name))]
    if sum(isinstance(source, str) and source == "-" for source in sources) > 1:
        raise refusal("options.two_inputs")

    reading = read_options(given)
    # Our own files need no detection of their encoding, which takes longer than solving them.
    dataset = read_table(
        table,
        replace(reading, encoding="utf-8") if example else reading,
        regression=settings.regression,
        multiway=settings.splits == "multiway",
    )
    if example:  # whose target is no guess
        notices = tuple(notice for notice in dataset.notices if getattr(notice, "key", "") != LAST_TARGET)
        dataset = replace(dataset, name=example.name, notices=notices)
    dataset = in_declared_order(dataset) if settings.weka else dataset
    validation, new_rows = (
        read_rows(given[name], dataset, reading, need_target=name == "validation") if name in given else None
        for name in ("validation", "predict")
    )
    settings = replace(settings, prefer=_preferred(dataset, settings))
    files = tuple(Path(source) for source in sources if isinstance(source, str | os.PathLike))
    if encoded_by_default and any(column.categories for column in dataset.features):
        notice = Message("books.onehot", names=books.names(given.get("templates")))
        dataset = replace(dataset, notices=(*dataset.notices, notice))
    work = given.get("work") and find_name(given["work"], _feature_names(dataset, settings), flag("work"))
    style = Style(book, given.get("ideas"), given.get("exact", False), work)
    dictated = _dictated(given, dataset, settings)
    return Assignment(dataset, settings, validation, new_rows, example, files, style, dictated, asked)


def prepare_to_solve(table: Source, options: Mapping[str, Any]) -> Assignment:
    """Outside an exam, only a forest has a use for a seed."""
    assignment = prepare(table, options)
    if "seed" in assignment.options and not assignment.settings.forest:
        raise refusal("models.needs", flag=flag("seed"), owners=[flag("forest")])
    return assignment


def read_options(given: Mapping[str, Any]) -> ReadOptions:
    return ReadOptions(**{name: given[name] for name in READING if name in given})


def _laid_over(given: dict[str, Any], book: books.Book, example: Example | None) -> dict[str, Any]:
    """The user's options, over the book's, over the example's."""
    if "book" in given:  # An example has its own settings, and takes only its book's notation.
        given = checked(book.options(given.get("method"))) | given
    own = dict(example.options) if example else {}
    return {name: value for name, value in own.items() if name not in _displaced(given, own)} | given


def _displaced(given: Mapping[str, Any], own: Mapping[str, Any]) -> set[str]:
    """The options of an example that do not go with the model that the user asks for."""
    names: set[str] = set()
    if any(given.get(model) and model not in own for model in ("boost", "forest", "curve")):
        names |= {*OF_MODELS, "max_depth", "prune"} | (set() if given.get("curve") else {"validation"})
    if "prune" in given:
        names |= {"curve", "folds"} | (set() if _takes_validation(given) else {"validation"})
    if given.get("boosting", own.get("boosting")) != own.get("boosting"):
        names |= {"learning_rate", "start", "lambda", "gamma"}
    rivals = {"folds": "validation", "validation": "folds", "samples": "forest"}
    return names | {other for name, other in rivals.items() if name in given}


def _settings(given: Mapping[str, Any]) -> Settings:
    samples = {"samples": read_samples(given["samples"])} if "samples" in given else {}
    return resolve({name: given[name] for name in SETTINGS if name in given} | samples)


def _dictated(given: Mapping[str, Any], dataset: Dataset, settings: Settings) -> Given | None:
    if "root" in given and "tree" in given:
        raise refusal("given.both")
    for model in ("boost", "forest", "curve", "smallest"):
        if getattr(settings, model) and (flags := [flag(name) for name in ("root", "tree") if name in given]):
            raise refusal("models.clash", flag=flag(model), flags=flags)
    if "root" in given:
        return read_root(given["root"], dataset, settings)
    return read_tree(given["tree"], dataset, settings) if "tree" in given else None


def _takes_validation(given: Mapping[str, Any]) -> bool:
    """Cost-complexity pruning chooses its α on it."""
    if given.get("curve"):
        return True
    return given.get("prune") in ("pre", "post") or (given.get("prune") == "cost-complexity" and "alpha" not in given)


def _example(table: Source) -> Example | None:
    """An existing file beats an example's name."""
    example = named(table) if isinstance(table, str) else None
    return example if example and not Path(str(table)).is_file() else None


def _feature_names(dataset: Dataset, settings: Settings) -> list[str]:
    encoded = dataset.features if settings.splits == "onehot" else ()
    return [*(c.name for c in dataset.features), *(onehot_name(c, value) for c in encoded for value in c.categories)]


def _preferred(dataset: Dataset, settings: Settings) -> tuple[str, ...]:
    if not settings.prefer:
        return ()
    names = _feature_names(dataset, settings)
    return tuple(find_name(name, names, flag("prefer")) for name in split_names(settings.prefer, names))

"""Columns that have one reading, but probably hold a mistake."""

from collections.abc import Iterator

from tutor.dataset import Column
from tutor.messages import Message, refusal
from tutor.table.grid import Cells
from tutor.table.labels import has_id_name, has_units, is_count
from tutor.table.numbers import is_number
from tutor.table.spelling import category_key, quote

# Fewer values than this are all different, or in order, too often by chance.
_ENOUGH = 4


def feature_warnings(cells: Cells, column: Column, *, leading: bool, alone: bool, counted: bool) -> Iterator[str]:
    name = quote(column.name)
    rows, categories = len(column.values), column.categories if not column.numeric else ()
    if len(categories) >= _ENOUGH and has_units(categories):
        yield Message("table.doubt.units", column=name, text=quote(categories[0]))
    elif not counted and len(categories) == rows >= _ENOUGH:
        yield Message("table.doubt.all_different", column=name)
    elif not alone and leading and rows > 2 and is_count(cells):
        yield Message("table.doubt.count", column=name)
    elif not alone and has_id_name(column.name) and 2 * len(set(cells.texts)) > rows:
        yield Message("table.doubt.id_name", column=name)
    yield from spelling_warnings(cells, column)


def spelling_warnings(cells: Cells, column: Column) -> Iterator[str]:
    categories = () if column.numeric else column.categories
    known = set(categories)
    for category in categories:
        bare = category.rstrip(".,;。，；")
        if bare != category and bare in known:
            yield Message("table.doubt.spelling", place=cells.place(category), text=quote(category), other=quote(bare))
            return


def check_classes(cells: Cells, target: Column, rows: int) -> Iterator[str]:
    """Refuse a target that looks continuous."""
    classes = target.categories
    if all(map(is_number, classes)):
        keys = [category_key(text, True).lstrip("+-") for text in classes]
        coded = all(key.isdecimal() and int(key) <= 10 for key in keys)
        least = _ENOUGH if all(key.isdecimal() for key in keys) else 3
        if not coded and len(classes) >= least and (2 * len(classes) > rows or len(classes) > 20):
            counts = {"numbers": f"{len(classes):,}", "rows": f"{rows:,}"}
            raise refusal("table.target.continuous", file=cells.grid.name, column=quote(target.name), **counts)
    if len(classes) == rows >= _ENOUGH:
        yield Message("table.doubt.target", column=quote(target.name))
    yield from spelling_warnings(cells, target)

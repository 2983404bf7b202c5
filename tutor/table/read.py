"""The reader's entry points: a table to learn from, rows to try on its tree, and bare cells."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.dataset import Column, Dataset, Rows
from tutor.messages import Message, refusal
from tutor.table.columns import ColumnReader
from tutor.table.counts import Counts
from tutor.table.doubts import check_case, check_codes, check_target_values
from tutor.table.formats import load, stem
from tutor.table.formats.totals import without_totals
from tutor.table.grid import Cells, Form, Grid, Layout, place
from tutor.table.labels import UNNAMED, find_labels
from tutor.table.names import match_name, split_names, suggest
from tutor.table.options import ReadOptions, Source
from tutor.table.roles import Roles, assign_roles
from tutor.table.spelling import fold, listing, quote
from tutor.table.warnings import check_classes, feature_warnings

_DEFAULTS = ReadOptions()


def read_cells(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    form: Form | None = None,
    unused_formulas: bool = False,
) -> Grid:
    """A source's header and cells as clean text, with no types or roles."""
    return load(source, sheet, encoding, Layout(form=form, header=True, unused_formulas=unused_formulas))


def read_table(
    source: Source, options: ReadOptions = _DEFAULTS, *, regression: bool = False, multiway: bool = False
) -> Dataset:
    """A table to grow a tree from. Its target is numeric under `regression`, and otherwise text.

    Under `multiway` each category will have a branch, so that it matters whether 1, 2 and 3 are categories.
    """
    reader = _reader(source, options)
    roles = assign_roles(reader, regression)
    reader.check_mixed(
        [name for name in roles.features if name not in {**reader.grid.declared_numeric, **roles.numeric}]
    )
    features = tuple(_feature(name, roles, reader) for name in roles.features)
    if options.class_counts and regression:
        raise refusal("table.weight.regression")
    target = Column(roles.target, False, ()) if options.class_counts else _target(roles, reader, regression)
    if not (options.keep_case or options.merge_case):
        for name in (*roles.features, roles.target):
            if name in reader.grid.header and name not in reader.grid.declared_numeric:
                check_case(cells := reader.grid.column(name), reader.known(cells))
    if not roles.target_chosen:
        check_target_values(reader.grid.name, features, target)
    if multiway and not any(name in roles.numeric or name in reader.grid.declared_numeric for name in roles.features):
        check_codes(reader.grid.name, features)
    dataset = Dataset(stem(source), *_labels(roles.label, reader.grid), features, target, tuple(reader.notices))
    return roles.counts.weigh(dataset) if roles.counts else dataset


def read_rows(source: Source, like: Dataset, options: ReadOptions = _DEFAULTS, *, need_target: bool) -> Rows:
    """Rows to validate on or to predict, with the features, types and spellings of `like`."""
    names = [feature.name for feature in like.features]
    reader = _reader(source, options, names)
    counts = _counts_as_trained(like, reader)
    grid = reader.grid
    found = [_required(name, grid) for name in names]
    features = tuple(
        _column_as_trained(grid.column(name), old, reader) for name, old in zip(found, like.features, strict=True)
    )
    others = [name for name in grid.header if name not in (*found, *(counts.names if counts else ()))]
    target = None
    if counts and like.weights and like.weights.by_class:
        target, counts.names = like.target, like.weights.columns  # The classes keep the training table's spelling.
    elif target_name := _required(like.target.name, grid) if need_target else match_name(like.target.name, others):
        others = [name for name in others if name != target_name]
        target = _column_as_trained(grid.column(target_name), like.target, reader, is_target=True)
        if need_target:
            _check_complete(target, grid, "table.target.missing_in_validation")
        elif all(value is None for value in target.values):
            target = None
    label = _label_as_trained(others, like, reader)
    _report_unused([name for name in others if name != label], reader)
    rows = Rows(stem(source), *_labels(label, grid), features, target, tuple(reader.notices))
    return counts.weigh(rows) if counts else rows


def read_grid(source: Source, options: ReadOptions, expected: Sequence[str] = ()) -> Grid:
    """The cells as the options lay them out, before any column has a type or a role."""
    names = split_names(options.columns, ()) if options.columns or options.no_header else None
    upright = options.no_transpose or bool(options.target or options.class_counts)
    layout = Layout(expected, None, options.separator, names, options.transpose, options.header, upright)
    grid = load(source, options.sheet, options.encoding, layout)
    return replace(grid, header=tuple(name or UNNAMED for name in grid.header))


def _reader(source: Source, options: ReadOptions, expected: Sequence[str] = ()) -> ColumnReader:
    grid = without_totals(read_grid(source, options, expected), options.decimal)
    return ColumnReader(grid, options, list(grid.notices))


def _counts_as_trained(like: Dataset, reader: ColumnReader) -> Counts | None:
    """Rows that have none of the training table's counts, or leave them blank, count once each."""
    grid = reader.grid
    names = like.weights.columns if like.weights else ()
    if not any(reader.known(grid.column(found)) for name in names if (found := match_name(name, grid.header))):
        return None
    return Counts(reader, [_required(name, grid) for name in names])


def _labels(name: str | None, grid: Grid) -> tuple[tuple[str, ...], str | None]:
    if name is None:
        return tuple(str(number) for number in range(1, len(grid.rows) + 1)), None
    return tuple(map(str, grid.column(name).texts)), "" if name == UNNAMED else name


def _feature(name: str, roles: Roles, reader: ColumnReader) -> Column:
    grid = reader.grid
    cells = grid.column(name)
    column = reader.feature(cells, roles.numeric.get(name, grid.declared_numeric.get(name)))
    if name not in roles.numeric:
        leading, alone = name == grid.header[0], len(roles.features) == 1
        reader.notices.extend(feature_warnings(cells, column, leading=leading, alone=alone, counted=bool(roles.counts)))
    return column


def _target(roles: Roles, reader: ColumnReader, regression: bool) -> Column:
    grid, name = reader.grid, roles.target
    cells = grid.column(name)
    if roles.numeric.get(name, regression) != regression:
        raise refusal("table.target.categorical" if regression else "table.target.numeric", column=quote(name))
    if not reader.known(cells):
        raise refusal("table.target.empty", file=grid.name, column=quote(name))
    settled = roles.numeric.get(name, grid.declared_numeric.get(name)) is False
    if regression:
        target = reader.numeric(cells, Message("table.value.target_cure"))
    else:
        target = reader.categorical(cells) if settled else reader.classes(cells)
    _check_complete(target, grid, "table.target.missing")
    if not regression and not settled:
        weights = [weight for line in roles.counts.lines.values() for weight in line] if roles.counts else ()
        reader.notices.extend(check_classes(cells, target, max(len(grid.rows), int(sum(weights)))))
    return target


def _check_complete(target: Column, grid: Grid, key: str) -> None:
    for line, value in zip(grid.lines, target.values, strict=True):
        if value is None:
            raise refusal(key, place=place(grid.name, line, target.name))


def _required(name: str, grid: Grid) -> str:
    found = match_name(name, grid.header)
    if found is None:
        raise refusal("table.rows.no_column", file=grid.name, name=quote(name), cure=suggest(name, grid.header))
    return found


def _column_as_trained(cells: Cells, old: Column, reader: ColumnReader, *, is_target: bool = False) -> Column:
    if old.numeric:
        column = reader.numeric(cells, Message("table.value.training_cure"))
        return replace(column, name=old.name)
    column = (reader.classes if is_target else reader.categorical)(cells, old.categories)
    seen = set(old.categories)
    if unseen := [category for category in column.categories if category not in seen]:
        reader.notices.append(Message("table.rows.unseen", place=cells.place(unseen[0]), values=listing(unseen, 4)))
    return replace(column, name=old.name)


def _label_as_trained(names: list[str], like: Dataset, reader: ColumnReader) -> str | None:
    if fold(reader.options.id or "") == "none":
        return None
    same = match_name(like.label_column, names) if like.label_column else None
    if same is not None and len(reader.known(reader.grid.column(same))) == len(reader.grid.rows):
        return same
    ignored = _ignored(reader)
    return find_labels([name for name in names if name not in ignored], reader, bool(like.weights))


def _ignored(reader: ColumnReader) -> set[str | None]:
    header = reader.grid.header
    return {match_name(name, header) for name in split_names(reader.options.ignore, header)}


def _report_unused(names: list[str], reader: ColumnReader) -> None:
    ignored = _ignored(reader)
    if unused := [name for name in names if name not in ignored]:
        reader.notices.append(Message("table.rows.unused", file=reader.grid.name, columns=listing(unused)))

"""Find the table among a file's rows, and check that it is a rectangle."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, compress, count, zip_longest

from tutor.messages import Message, refusal
from tutor.table import limits
from tutor.table.formats import orange
from tutor.table.formats.header import check_header, find_header, is_comment, with_parts
from tutor.table.formats.stray_quotes import check_quotes
from tutor.table.grid import Grid, Layout, Multiline, Record, as_typed, column_letters, place
from tutor.table.spelling import clean, fold, quote

# The widest sheet that Excel can export.
_MAX_FIELDS = 16_384


def _tidy(records: Iterable[Record], name: str) -> list[Record]:
    """The rows that hold anything, with clean cells. Stops reading as soon as there is too much."""
    kept = []
    for line, cells in records:
        if len(cells) > _MAX_FIELDS:
            raise limits.too_many_columns(name)
        joined = "".join(cells)
        if not (joined.isascii() and joined.isprintable() and " " not in joined):
            cells = [cell and _clean(cell) for cell in cells]
        filled = len(cells) - cells.count("")
        if filled > limits.MAX_COLUMNS:
            raise limits.too_many_columns(name)
        if filled:
            kept.append(Record(line, cells))
        if len(kept) > limits.MAX_ROWS + limits.MAX_TITLE_ROWS:
            raise limits.too_many_rows(name)
    if not kept:
        raise refusal("table.layout.empty", file=name)
    return kept


def _clean(cell: str) -> str:
    if "\n" not in cell and "\r" not in cell:
        return clean(cell)
    text = Multiline(clean(cell))
    text.typed = cell
    return text


def find_table(records: Iterable[Record], name: str, layout: Layout, separator: str | None = None) -> Grid:
    """For formats that do not mark their header, and may have titles above it."""
    rows = _tidy(records, name)
    start = _known_header(rows, layout)
    if start is None and not layout.plain:
        check_quotes(rows, max(rows, key=lambda row: len(row.cells)), name, separator)
        return _rearranged(rows, name, layout)
    start = find_header(rows) if start is None else start
    header, skipped = rows[start], rows[:start]
    check_quotes(rows[start:], header, name, separator)
    if layout.form and separator:
        header, *rest = _as_sheet_rows(rows)[start:]
    else:
        rest = rows[start + 1 :]
    if layout.form and rest and (joined := with_parts(header, rest[0], name)):
        header, rest = joined, rest[1:]
    body: list[Record] = []
    has_one_column = sum(map(bool, header.cells)) == 1
    for row in rest:
        (skipped if _is_note(row) and not has_one_column else body).append(row)
    declarations = orange.declarations(body)
    body = body[len(declarations) :]
    notices = [] if layout.expected or layout.form or declarations else check_header(header, body, name, layout)
    if layout.form:
        body = [_fitted(row, header, name, notices) for row in body]
        body = [row for row in body if any(row.cells)]
    if skipped:
        notices.append(Message("table.layout.skipped", file=name, header=header.line, **_first_of(skipped)))
    grid = _build_grid([header, *body], name, long_cells=bool(layout.form)).after(notices)
    return orange.declared(grid, header, declarations) if declarations else grid


def _as_sheet_rows(rows: list[Record]) -> list[Record]:
    """Numbered as a spreadsheet shows them, where a cell of several lines takes one row."""
    breaks = accumulate((sum(as_typed(cell).count("\n") for cell in row.cells) for row in rows), initial=0)
    return [Record(row.line - above, row.cells) for row, above in zip(rows, breaks, strict=False)]


def _is_note(row: Record) -> bool:
    return is_comment(row) and not any(row.cells[1:])


def _first_of(skipped: list[Record]) -> dict[str, object]:
    return {"n": len(skipped), "text": quote(next(filter(None, skipped[0].cells))), "row": skipped[0].line}


def _known_header(rows: list[Record], layout: Layout) -> int | None:
    """The row that a form knows, or that has the names which are expected or given."""
    if layout.form:
        return next((index for index, row in enumerate(rows) if layout.form(row.cells)), None)
    wanted = set(map(fold, layout.expected or layout.names or ()))
    for index, row in enumerate(rows[: limits.MAX_TITLE_ROWS] if wanted else ()):
        if wanted <= set(map(fold, row.cells)) and not (layout.transpose and len(wanted) == 1):
            return index
    return None


def _rearranged(rows: list[Record], name: str, layout: Layout) -> Grid:
    """A table that is sideways, or has no header. Only a row of one cell can be told for a title here."""
    start = next((index for index, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
    skipped = rows[:start] + [row for row in rows[start:] if _is_note(row)]
    rows = [row for row in rows[start:] if not _is_note(row)]
    if not rows:
        raise refusal("table.layout.empty", file=name)
    notices: list[str] = [Message("table.layout.titles", file=name, **_first_of(skipped))] if skipped else []
    used = sorted({index for row in rows for index in compress(count(), row.cells)})
    for line, cells in rows:
        if len(cells) <= used[-1]:
            longest = max(rows, key=lambda row: len(row.cells))
            slots = {"n": len(cells), "other": longest.line, "width": len(longest.cells)}
            raise refusal("table.layout.uneven", place=place(name, line), **slots)
    if layout.transpose:
        name = Message("table.place.transposed", file=name)
        rows = [Record(index + 1, [row.cells[index] for row in rows]) for index in used]
    else:
        rows = [Record(line, [cells[index] for index in used]) for line, cells in rows]
    if layout.names is not None:
        rows.insert(0, Record(0, _given_names(layout, len(rows[0].cells), name)))
    return _build_grid(rows, name).after(notices)


def _given_names(layout: Layout, width: int, name: str) -> Sequence[str]:
    if len(layout.expected) == width:  # Rows to predict need have no target.
        return layout.expected
    if layout.names and len(layout.names) != width:
        raise refusal("table.layout.names", file=name, given=len(layout.names), width=width)
    return layout.names or [column_letters(index) for index in range(width)]


def _fitted(row: Record, header: Record, name: str, notices: list[str]) -> Record:
    """A row of a form, with one cell under each name and no others."""
    if any(row.cells[len(header.cells) :]):  # an unquoted comma would have moved every answer after it
        raise refusal("sheet.long_row", file=name, row=row.line)
    pairs = list(zip_longest(header.cells, row.cells, fillvalue=""))
    if any(header.cells[len(row.cells) :]):
        notices.append(Message("sheet.short_row", file=name, row=row.line, column=header.cells[len(row.cells) - 1]))
    if notes := [cell for above, cell in pairs if cell and not above]:
        notices.append(Message("sheet.note", file=name, row=row.line, notes=notes))
    return Record(row.line, [above and cell for above, cell in pairs])


def build_marked_grid(records: Iterator[Record], name: str) -> Grid:
    """For formats that mark their header, which is the first record."""
    header = next(records)
    rows = _tidy(chain([header], records), name)
    if rows[0].line != header.line:
        raise refusal("table.layout.no_names", file=name)
    return _build_grid(rows, name)


def _build_grid(records: list[Record], name: str, long_cells: bool = False) -> Grid:
    """From tidy records whose first is the header. Columns with no name and no values are left out."""
    header, *body = records
    if not body:
        raise refusal("table.layout.one_row", file=name)
    if len(body) > limits.MAX_ROWS:
        raise limits.too_many_rows(name)
    columns = _used_columns(header, body, name)
    if len(columns) > limits.MAX_COLUMNS:
        raise limits.too_many_columns(name)
    names, *rows = [tuple([cells[index] for index in columns]) for _, cells in records]
    for record, row in zip(records, [names, *rows], strict=True):
        if not long_cells and len(longest := max(row, key=len)) > limits.MAX_CELL_LENGTH:
            where = place(name, record.line, names[row.index(longest)])
            raise refusal("table.limit.cell", place=where, most=f"{limits.MAX_CELL_LENGTH:,}")
    _check_names(names, columns, place(name, header.line) if header.line else name)
    return Grid(name, names, tuple(rows), tuple(record.line for record in body))


def _used_columns(header: Record, body: list[Record], name: str) -> list[int]:
    named = set(compress(count(), header.cells))
    first, width = min(named), max(named) + 1
    labels = None
    for line, cells in body:
        if len(cells) < width or (len(cells) > len(header.cells) and any(cells[width:])):
            key = "table.layout.long_row" if len(cells) > width else "table.layout.short_row"
            raise refusal(key, place=place(name, line), n=len(cells), header=header.line, width=width)
        if len(cells) == len(named):
            continue
        for index in sorted(set(compress(count(), cells)) - named):
            if index > first or labels not in (None, index):
                where = place(name, line, index)
                raise refusal("table.layout.unnamed", place=where, text=quote(cells[index]), header=header.line)
            labels = index
    return sorted(named if labels is None else {labels, *named})


def _check_names(names: tuple[str, ...], columns: list[int], where: str) -> None:
    for position, name in enumerate(names):
        if (earlier := names.index(name)) < position:
            one, other = column_letters(columns[earlier]), column_letters(columns[position])
            raise refusal("table.layout.same_name", place=where, one=one, other=other, name=quote(name))

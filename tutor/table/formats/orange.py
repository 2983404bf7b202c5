"""Orange's header: below the names, a row of types and a row of roles."""

from dataclasses import replace

from tutor.messages import Message
from tutor.table.grid import Grid, Record

_NUMERIC = {"continuous": True, "c": True} | dict.fromkeys(("discrete", "d", "string", "s", "text", "time", "t"), False)
_ROLES = {"class": "target", "weight": "weight", "meta": "ignore", "ignore": "ignore"}
_ROLES |= {word[0]: role for word, role in _ROLES.items()}


def declarations(body: list[Record]) -> list[Record]:
    """The rows of types and roles, or of types alone if the other is blank, or none."""
    if len(body) < 3:
        return []
    types, roles = (set(row.cells) for row in body[:2])
    # A type may also be a list of the column's values.
    if not types & _NUMERIC.keys() or not all(not cell or cell in _NUMERIC or " " in cell for cell in types):
        return []
    if roles <= {"", *_ROLES} and ("" in roles or "class" in roles):
        return body[:2]
    return body[:1] if types & {"discrete", "continuous"} and body[1].line == body[0].line + 2 else []


def declared(grid: Grid, header: Record, rows: list[Record]) -> Grid:
    types, roles, *_ = *(dict(zip(header.cells, row.cells, strict=False)) for row in rows), dict[str, str]()
    return replace(
        grid,
        declared_numeric={name: _NUMERIC.get(kind, False) for name, kind in types.items() if kind},
        declared_roles={name: _ROLES[role] for name, role in roles.items() if name and role},
        notices=(*grid.notices, Message("table.header.orange", file=grid.name)),
    )

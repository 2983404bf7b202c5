"""Decide which column is the target, which labels the rows, and which are features."""

from dataclasses import dataclass
from itertools import combinations

from tutor.messages import Message, TutorError, refusal
from tutor.table.columns import ColumnReader
from tutor.table.counts import Counts, class_name
from tutor.table.doubts import count_warnings, default_target_warnings
from tutor.table.labels import check_labels, find_labels, is_count, is_unnamed
from tutor.table.names import find_name, match_name, split_names
from tutor.table.spelling import clean, fold, listing, quote

_ROLES = "--target", "--id", "--ignore", "--weight", "--class-counts"
_CLASHES = *combinations(_ROLES, 2), ("--categorical", "--numeric")


@dataclass(frozen=True)
class Roles:
    target: str
    """Under class counts, the name of a column that the table does not have."""
    label: str | None
    features: list[str]
    numeric: dict[str, bool]
    """For the columns that a flag gives a type, whether they are numeric."""
    counts: Counts | None


def assign_roles(reader: ColumnReader) -> Roles:
    options = reader.options
    flagged = _flagged_columns(reader)
    counted = flagged["--weight"] + flagged["--class-counts"]
    counts = Counts(reader, counted) if counted else None
    grid = reader.grid
    numeric = dict.fromkeys(flagged["--categorical"], False) | dict.fromkeys(flagged["--numeric"], True)
    label = next(iter(flagged["--id"]), None)
    names = [name for name in grid.header if name not in (*flagged["--ignore"], *counted, label)]
    if len(names) + bool(options.class_counts) < 2:
        raise _no_feature(reader)
    if options.class_counts:
        target = clean(options.target or "") or class_name(grid.header)
    else:
        target = next(iter(flagged["--target"]), names[-1])
    if not counts:
        unflagged = [name for name in names if name not in (*numeric, *flagged["--target"])]
        reader.notices.extend(count_warnings(grid, unflagged, not flagged["--target"] and target in unflagged))
    features = _without_empty([name for name in names if name != target], reader)
    if not features:
        raise _no_feature(reader)
    if label is not None:
        check_labels(grid.column(label), reader)
    elif options.id is None and len(features) > 1:
        label = find_labels([name for name in features if name not in numeric], reader, bool(counts))
        if label is not None:
            features.remove(label)
            reader.notices.append(Message("table.label.found", column=quote(label)))
    first = features[0]
    if label and features[1:] and is_unnamed(first) and first not in numeric and is_count(grid.column(first)):
        reader.notices.append(Message("table.label.count", column=quote(features.pop(0))))
    if not (flagged["--target"] or options.class_counts):
        reader.notices.extend(default_target_warnings(names))
    return Roles(target, label, features, numeric, counts)


def _flagged_columns(reader: ColumnReader) -> dict[str, list[str]]:
    header, options = reader.grid.header, reader.options
    typed = {
        "--target": [] if options.target is None or options.class_counts else [options.target],
        "--id": [] if options.id is None or fold(options.id) == "none" else [options.id],
        "--ignore": split_names(options.ignore, header),
        "--categorical": split_names(options.categorical, header),
        "--numeric": split_names(options.numeric, header),
        "--weight": [] if options.weight is None else [options.weight],
        "--class-counts": split_names(options.class_counts, header),
    }
    flagged = {
        flag: [find_name(name, header, flag, reader.grid.name) for name in names] for flag, names in typed.items()
    }
    if options.class_counts:
        _check_class_counts(flagged["--class-counts"], reader)
    taken = {name for names in flagged.values() for name in names}
    for name, flag in reader.grid.declared_roles.items():
        if name not in taken and (flag == "--ignore" or not (flagged[flag] or options.class_counts)):
            flagged[flag].append(name)
    for one, other in _CLASHES:
        for name in flagged[one]:
            if name in flagged[other]:
                raise refusal("table.roles.clash", column=quote(name), one=one, other=other)
    return flagged


def _check_class_counts(names: list[str], reader: ColumnReader) -> None:
    options = reader.options
    if options.weight is not None:
        raise refusal("table.weight.both")
    if len(set(names)) < max(len(names), 2):
        raise refusal("table.weight.one_class")
    if options.target and (name := match_name(options.target, reader.grid.header)):
        raise refusal("table.weight.no_name", column=quote(name))


def _without_empty(names: list[str], reader: ColumnReader) -> list[str]:
    empty = [name for name in names if not reader.known(reader.grid.column(name))]
    if empty:
        reader.notices.append(Message("table.roles.empty", columns=listing(empty)))
    return [name for name in names if name not in empty]


def _no_feature(reader: ColumnReader) -> TutorError:
    grid = reader.grid
    if len(grid.header) == 1:
        return refusal("table.roles.one_column", file=grid.name, column=quote(grid.header[0]))
    return refusal("table.roles.no_feature", file=grid.name)

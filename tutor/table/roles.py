"""Decide which column is the target, which labels the rows, and which are features."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from tutor.messages import Message, TutorError, flag, refusal
from tutor.table.columns import ColumnReader
from tutor.table.counts import Counts, class_name
from tutor.table.doubts import check_class_counts, check_target_name, check_weights, has_target_name, row_numbers
from tutor.table.grid import Grid
from tutor.table.labels import check_labels, find_labels, has_count_name, has_id_name, is_count, is_unnamed
from tutor.table.names import find_name, match_name, split_names
from tutor.table.spelling import clean, fold, listing, quote

LAST_TARGET = "table.roles.last"
GUESSED_ROLES = LAST_TARGET, "table.label.found"
"""The keys of the notices that a column was given its role unasked."""
_ROLES = "target", "id", "ignore", "weight", "class_counts"
_TYPES = "categorical", "numeric"


@dataclass(frozen=True)
class Roles:
    target: str
    """Under class counts, the name of a column that the table does not have."""
    target_chosen: bool
    """False if the target is merely the last column."""
    label: str | None
    features: list[str]
    numeric: dict[str, bool]
    """For the columns that an option gives a type, whether they are numeric."""
    counts: Counts | None


def assign_roles(reader: ColumnReader, regression: bool) -> Roles:
    options, whole = reader.options, reader.grid
    named, all_numeric = _named_columns(reader), _type_of_all(reader)
    counted = named["weight"] + named["class_counts"]
    counts = Counts(reader, counted) if counted else None
    numeric = dict.fromkeys(named["categorical"], False) | dict.fromkeys(named["numeric"], True)
    label = next(iter(named["id"]), None)
    names = [name for name in whole.header if name not in (*named["ignore"], *counted, label)]
    if len(names) + bool(options.class_counts) < 2:
        raise _no_feature(reader)
    chosen = bool(named["target"] or options.class_counts)
    if options.class_counts:
        target = clean(options.target or "") or class_name(whole.header)
    else:
        target = next(iter(named["target"]), names[-1])

    # The letters N and P of a table with no header are not its author's names.
    has_names = bool(options.columns) or not options.no_header
    if has_names and not counts:
        untyped = [name for name in names if name not in (*numeric, *named["target"])]
        last = None if chosen else target
        check_weights(whole, [name for name in untyped if name == last or not all_numeric], last)
        if not (chosen or regression or all_numeric or numeric or whole.declared_numeric):
            check_class_counts(whole, names)
    if has_names and not chosen:
        check_target_name(whole.name, names)

    features = _without_empty([name for name in names if name != target], reader)
    if not features:
        raise _no_feature(reader)
    if label is not None:
        check_labels(reader.grid.column(label), reader)
    elif options.id is None and features[1:]:
        label = _find_label(features, numeric, reader, whole, bool(counts), bool(all_numeric))
    if all_numeric is not None:
        numeric = dict.fromkeys(features, all_numeric) | numeric
    if not chosen and not has_target_name(target):
        reader.notices.append(Message(LAST_TARGET, column=quote(target)))
    return Roles(target, chosen, label, features, numeric, counts)


def _find_label(
    features: list[str], typed: Collection[str], reader: ColumnReader, whole: Grid, counted: bool, all_numeric: bool
) -> str | None:
    """Takes the labels, and a count of the rows beside them, out of `features`. `whole` has rows of weight 0 too."""
    untyped, first = [name for name in features if name not in typed], whole.header[0]
    numbers_rows = first in untyped and is_count(whole.column(first))
    label = find_labels(untyped, reader, counted) or (first if numbers_rows and has_count_name(first) else None)
    if label is not None:
        features.remove(label)
        reader.notices.append(Message("table.label.found", column=quote(label)))
    if numbers_rows and label != first and features[1:]:
        if label is not None and (is_unnamed(first) or has_id_name(first) or has_count_name(first)):
            features.remove(first)
            reader.notices.append(Message("table.label.count", column=quote(first)))
        elif len(whole.rows) > 2 and not all_numeric:
            raise row_numbers(whole.name, first)
    return label


def _means_all(name: str, header: Sequence[str]) -> bool:
    return fold(name) == "all" and match_name(name, header) is None


def _type_of_all(reader: ColumnReader) -> bool | None:
    """Whether the features that no option names are numeric, if `all` is given as a type's column."""
    header = reader.grid.header
    kinds = [k for k in _TYPES if any(_means_all(n, header) for n in split_names(getattr(reader.options, k), header))]
    if kinds[1:]:
        raise refusal("options.opposite", one=flag("categorical", "all"), other=flag("numeric", "all"))
    return kinds == ["numeric"] if kinds else None


def _named_columns(reader: ColumnReader) -> dict[str, list[str]]:
    """The columns that each option names, or that the file declares for it."""
    header, options = reader.grid.header, reader.options
    typed = {
        "target": [] if options.target is None or options.class_counts else [options.target],
        "id": [] if options.id is None or fold(options.id) == "none" else [options.id],
        "ignore": split_names(options.ignore, header),
        "weight": [] if options.weight is None else [options.weight],
        "class_counts": split_names(options.class_counts, header),
    }
    for kind in _TYPES:
        typed[kind] = [name for name in split_names(getattr(options, kind), header) if not _means_all(name, header)]
    named = {
        role: [find_name(name, header, flag(role), reader.grid.name) for name in names] for role, names in typed.items()
    }
    if options.class_counts:
        _check_class_counts(named["class_counts"], reader)
    taken = {name for names in named.values() for name in names}
    for name, role in reader.grid.declared_roles.items():
        if name not in taken and (role == "ignore" or not (named[role] or options.class_counts)):
            named[role].append(name)
    for one, other in (*combinations(_ROLES, 2), _TYPES):
        for name in named[one]:
            if name in named[other]:
                raise refusal("table.roles.clash", column=quote(name), one=flag(one), other=flag(other))
    return named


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

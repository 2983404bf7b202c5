"""Finding the students of one table in another, by the numbers, addresses or names that the two share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from tutor.exams.marking.sheets.students import Register, Student
from tutor.exams.variants.names import squeezed
from tutor.messages import TutorError, refusal

Index = dict[str, list[int]]


def _id(cell: str) -> str:
    return squeezed(cell).lstrip("'")


def _without_zeros(cell: str) -> str:
    """A spreadsheet drops those in front of a number."""
    return _id(cell).lstrip("0") or _id(cell)


def _index(keys: Iterable[Iterable[str]]) -> Index:
    found = defaultdict(list)
    for place, own in enumerate(keys):
        for key in own:
            found[key].append(place)
    return dict(found)


def same_name(one: Student, other: Student) -> bool:
    """Whether nothing in their names tells them apart. One may have a middle name, or be only a number."""
    words, others = ({*map(squeezed, student.name.replace(",", " ").split())} for student in (one, other))
    is_an_id = words <= {*map(squeezed, other.cells.values())} or others <= {*map(squeezed, one.cells.values())}
    return bool({*one.spellings} & {*other.spellings}) or words <= others or others <= words or is_an_id


class Matcher:
    """Finds the students of `sought` among those of `known`."""

    def __init__(self, sought: Register, known: Register) -> None:
        self._sought, self._known, self._students = sought, known, known.students
        self._pairs = self._shared_ids()
        groups = {student.group for student in sought.students} & {student.group for student in self._students}
        self._shares_groups = bool(groups - {""})
        self._by_name = _index(student.spellings[:1] for student in self._students)
        self._by_any_spelling = _index(student.spellings for student in self._students)
        self._by_id, self._namesakes = cache(self._id_index), cache(self._uncontradicted)

    def find(self, student: Student) -> Sequence[int]:
        """The places of all who may be her."""
        filled = [(ours, theirs) for ours, theirs in self._pairs if student.cells[ours]]
        for spell in _id, _without_zeros:
            for ours, theirs in filled:
                if found := self._by_id(theirs, spell).get(spell(student.cells[ours])):
                    return self._confirmed(student, found, filled)
        ids = tuple(theirs for ours, theirs in filled if {ours, theirs}.isdisjoint(self._names))
        return self._namesakes(student.spellings, ids, student.group if self._shares_groups else "")

    def failure(self) -> TutorError:
        """For when nobody is found."""
        one, other = self._sought, self._known
        return refusal("sheet.no_match", file=one.file, columns=one.naming, other=other.file, others=other.naming)

    @property
    def _names(self) -> list[str]:
        return [*self._sought.names, *self._known.names]

    def _shared_ids(self) -> list[tuple[str, str]]:
        """Columns are paired by what they hold, since one table's ID may be another's login, or its `student`."""
        sought, known, pairs = self._sought, self._known, []
        values, others = (
            {heading: {_without_zeros(s.cells[heading]) for s in each.students} - {""} for heading in each.naming}
            for each in (sought, known)
        )
        for ours in sought.naming:
            headings = [theirs for theirs in known.naming if ours not in sought.names or theirs not in known.names]
            fits = [(len(values[ours] & others[theirs]), theirs == ours, theirs) for theirs in headings]
            if fits and (best := max(fits))[0]:
                pairs.append((ours, best[2]))
            elif ours in sought.numbers[:1] and known.numbers:  # so that a namesake with another number is not her
                pairs.append((ours, known.numbers[0]))
        return pairs

    def _id_index(self, heading: str, spell: Callable[[str], str]) -> Index:
        return _index([spell(student.cells[heading])] for student in self._students)

    def _confirmed(self, student: Student, found: Sequence[int], ids: Sequence[tuple[str, str]]) -> Sequence[int]:
        """A number with somebody else's name beside it is mistyped, or else the name is. Another ID tells which."""
        if found[1:] or same_name(student, other := self._students[found[0]]):
            return found
        cells = ((student.cells[ours], other.cells[theirs]) for ours, theirs in ids if ours not in self._names)
        differs = any(theirs and _without_zeros(ours) != _without_zeros(theirs) for ours, theirs in cells)
        return () if differs or student.spellings[0] in self._by_any_spelling else found

    def _uncontradicted(self, spellings: tuple[str, ...], ids: tuple[str, ...], group: str) -> Sequence[int]:
        """Those of her name who have neither another number nor another class."""
        turned = (found for spelling in spellings if (found := self._by_any_spelling.get(spelling)))
        return [
            place
            for place in self._by_name.get(spellings[0]) or next(turned, [])
            if not any(self._students[place].cells[heading] for heading in ids)
            and (not group or self._students[place].group in ("", group))
        ]

"""One student's marks: ours, with the teacher's laid over them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from tutor.exams.key import VariantKey
from tutor.exams.marking.script import Script
from tutor.exams.marking.sheets.students import Student


@dataclass(frozen=True)
class Entry:
    student: Student
    typed_variant: str
    variant: VariantKey | None
    absent: bool = False
    """She then has no marks."""
    deferred: bool = False
    """Whether she is absent with leave to sit it later."""
    answers: Mapping[str, str] = field(default_factory=dict)
    script: Script | None = None
    """None if she has no answers, or her variant is unknown."""
    teachers: Mapping[str, float] = field(default_factory=dict)
    """The teacher's marks, where they are not ours as well."""
    comment: str = ""
    settled: bool = False
    """Whether the teacher has dealt with the row. Only a question that has no mark is then still to review."""
    repeats: tuple[Student, ...] = ()
    """All the rows that may be this student's, if there are several."""
    listed_as: str = ""
    """The name that the class list has for her number, if it is another."""

    @cached_property
    def earned(self) -> dict[str, float]:
        """By question, of those that have a mark."""
        marks = self.script.all_marks if self.script else ()
        return {m.question.id: earned for m in marks if (earned := m.earned) is not None} | dict(self.teachers)

    @property
    def is_marked(self) -> bool:
        return bool(self.script or self.teachers)

    @cached_property
    def total(self) -> float:
        return round(sum(self.earned.values()), 6)

    @property
    def variant_name(self) -> str:
        return self.variant.id if self.variant else self.typed_variant

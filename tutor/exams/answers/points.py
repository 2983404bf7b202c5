"""A list of cut points, in any order."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from tutor.exams.answers.answer import Answer, Judgement, OwnWork, Verdict
from tutor.exams.answers.typed import read_decimal
from tutor.exams.tolerance.interval import Range

# A comma may part the numbers or be their decimal sign, so both readings are tried.
_SEPARATORS = (r"[\s,;、]+", r",?[\s;、]+")
# Each point may have its own name or working: "t1 = 3, t2 = (4 + 6)/2 = 5".
_RESULT = re.compile(r"=\s*([-−]?\d+(?:\.\d+)?)(?![\d.]*\s*[-+−/÷*×=]|\.?\d)")


@dataclass(frozen=True, kw_only=True)
class Points(Answer):
    points: tuple[str, ...]
    """In rising order."""
    places: int

    @property
    def spellings(self) -> list[str]:
        """For a course system, which compares text."""
        return list(dict.fromkeys(separator.join(self.points) for separator in (", ", ",", " ", "; ", ";", "，", "、")))

    def mark(self, typed: str, own: OwnWork) -> Judgement:
        whole = re.sub(r"\band\b|和", " ", unicodedata.normalize("NFKC", typed))
        text = whole.split("=")[-1].strip("{}[](). 。")
        readings = [[read_decimal(word) for word in re.split(pattern, text) if word] for pattern in _SEPARATORS]
        if len(results := _RESULT.findall(whole)) > 1:
            readings.append([read_decimal(word) for word in results])
        lists = [sorted(x for x in numbers if x is not None) for numbers in readings if None not in numbers]
        if not lists:
            return Verdict.UNREADABLE, ()
        return Verdict.RIGHT if any(map(self._is_right, lists)) else Verdict.WRONG, ()

    def _is_right(self, numbers: list[Fraction]) -> bool:
        ranges = [Range.at(Fraction(point)).noted(self.places) for point in self.points]
        return len(numbers) == len(ranges) and all(map(Range.__contains__, ranges, numbers))

"""Choosing a node's split. Floats rule out the hopeless candidates; exact values decide among the rest."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from tutor.calculator.numbers.exact import LogSum
from tutor.calculator.numbers.formula import NOISE
from tutor.calculator.numbers.quantities import Average
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.problem import Sample
from tutor.calculator.tree.scan import Scan, scans
from tutor.calculator.tree.splits import SplitKind

# A bound on an estimate's error: it sums at most some 10⁵ terms, each near or below 1 and good to 10⁻¹⁶.
_ERROR = 1e-10

Tie = list[Candidate]
"""Candidates of one column with equal gain, in order."""


@dataclass(frozen=True)
class SplitChoice:
    """The comparison at one node."""

    column_bests: tuple[Tie, ...]
    size: int
    """The number of candidates."""

    @property
    def sample(self) -> Sample:
        return self.column_bests[0][0].sample

    @property
    def leaders(self) -> list[Candidate]:
        """Each column's best candidate by gain."""
        return [self.winner if self.winner in tie else tie[0] for tie in self.column_bests]

    @cached_property
    def average(self) -> Average | None:
        settings = self.sample.problem.settings
        if not settings.average_gain:
            return None
        return Average(settings, tuple(tie[0].gain for tie in self.column_bests))

    @cached_property
    def competing(self) -> list[Tie]:
        """The columns that pass the average-gain filter, which is all of them when it is off."""
        if not self.sample.problem.settings.average_gain:
            return list(self.column_bests)
        mean = sum(tie[0].estimate for tie in self.column_bests) / len(self.column_bests)

        def passes(candidate: Candidate) -> bool:
            if abs(candidate.estimate - mean) > 2 * _ERROR:
                return candidate.estimate > mean
            assert self.average
            return candidate.gain.number.compare(self.average.number) >= 0

        return [tie for tie in self.column_bests if passes(tie[0])]

    @cached_property
    def best(self) -> list[Candidate]:
        """All the candidates that share the top score, in order."""
        by_ratio = self.sample.problem.settings.by_ratio
        compare, bounds = (_compare_ratios, _ratio_bounds) if by_ratio else (_compare_gains, _gain_bounds)
        floor = max(bounds(tie[0])[0] for tie in self.competing)
        close = {tie[0].index: tie for tie in self.competing if bounds(tie[0])[1] >= floor}
        top = maxima((tie[0] for tie in close.values()), compare)
        return [c for leader in top for c in close[leader.index] if not (by_ratio and compare(c, leader))]

    @cached_property
    def winner(self) -> Candidate:
        return min(self.best, key=preference)

    @property
    def tied(self) -> tuple[Candidate, ...]:
        """The other candidates that equal the winner."""
        return tuple(candidate for candidate in self.best if candidate is not self.winner)

    @property
    def gains_nothing(self) -> bool:
        """Only XGBoost's gain can be below 0."""
        noise = NOISE if self.sample.problem.settings.approximate else 0
        return self.winner.estimate <= _ERROR and self.winner.gain.number.compare(LogSum.of(noise)) <= 0


def choose(sample: Sample) -> SplitChoice | None:
    """As the textbooks do. None when no column separates the rows."""
    bests: list[Tie] = []
    size = 0
    for scan in scans(sample, every=sample.problem.settings.weka):
        size += len(scan.tallies)
        if sample.problem.settings.by_ratio and scan.split(0).kind is SplitKind.ONEHOT:
            bests += [[candidate] for candidate in scan.candidates()]  # each is a column of its own
        else:
            bests.append(best_by_gain(scan))
    return SplitChoice(tuple(bests), size) if bests else None


def preference(candidate: Candidate) -> int:
    """Its place in the list of preferred columns; all others come equal last."""
    prefer = candidate.sample.problem.settings.prefer
    names = candidate.feature, candidate.split.source.column.name
    return next((rank for rank, name in enumerate(prefer) if name in names), len(prefer))


def best_by_gain(scan: Scan) -> Tie:
    floor = max(scan.contenders.values()) - 2 * _ERROR
    return maxima([scan.candidate(i) for i, estimate in scan.contenders.items() if estimate >= floor], _compare_gains)


def maxima(candidates: Iterable[Candidate], compare: Callable[[Candidate, Candidate], int]) -> list[Candidate]:
    best: list[Candidate] = []
    for candidate in candidates:
        order = compare(candidate, best[0]) if best else 1
        if order > 0:
            best = [candidate]
        elif order == 0:
            best.append(candidate)
    return best


def _gain_bounds(candidate: Candidate) -> tuple[float, float]:
    return candidate.estimate - _ERROR, candidate.estimate + _ERROR


def _ratio_bounds(candidate: Candidate) -> tuple[float, float]:
    sizes = candidate.sizes
    split_info = candidate.sample.problem.measure.spread(sizes, sum(sizes))
    low, high = _gain_bounds(candidate)
    return low / (split_info + _ERROR), high / (split_info - _ERROR) if split_info > _ERROR else 1.0


def _same_tallies(a: Candidate, b: Candidate) -> bool:
    return sorted(a.tallies) == sorted(b.tallies)


def _compare_gains(a: Candidate, b: Candidate) -> int:
    if _same_tallies(a, b):
        return 0
    difference = a.gain.number - b.gain.number
    is_noise = a.sample.problem.settings.approximate and abs(float(difference)) < NOISE
    return 0 if is_noise else difference.sign


def _compare_ratios(a: Candidate, b: Candidate) -> int:
    assert a.gain_ratio and b.gain_ratio
    return 0 if _same_tallies(a, b) and a.cuts == b.cuts else a.gain_ratio.number.compare(b.gain_ratio.number)


def compare_scores(a: Candidate, b: Candidate) -> int:
    return _compare_ratios(a, b) if a.sample.problem.settings.by_ratio else _compare_gains(a, b)

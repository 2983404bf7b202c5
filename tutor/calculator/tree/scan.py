"""Listing a node's candidates, a column at a time.

A big table has hundreds of thousands, so a scan holds bare tallies and makes a Candidate only on request.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, compress
from operator import itemgetter, ne, sub

from tutor.calculator.tree.admissible import admissible
from tutor.calculator.tree.candidates import Candidate
from tutor.calculator.tree.groupings import Groupings
from tutor.calculator.tree.measures import Tallies, Tally
from tutor.calculator.tree.problem import Feature, Sample
from tutor.calculator.tree.splits import Split, SplitKind

Options = tuple[Sequence[tuple[Tally, ...]], Callable[[int], Split]]
"""The branch tallies of each way to split on a column, and a function that names the i-th way."""
FAR = 1e-6
"""Far more than an estimate can be out by."""
_ONEHOT_CUTS = Fraction(1, 2), Fraction(0)
"""The threshold of a one-hot column, under each rule for thresholds."""


class Cuts(Sequence[tuple[Tally, ...]]):
    """The branch tallies at each cut point, held as running totals so that a whole column is scored at once."""

    def __init__(self, below: Tallies, known: Tally) -> None:
        self.below, self.known = below, known

    def __len__(self) -> int:
        return len(self.below[0])

    def __getitem__(self, i: int) -> tuple[Tally, ...]:  # type: ignore[override]
        below = tuple([parts[i] for parts in self.below])
        return below, _rest(self.known, below)


@dataclass(frozen=True, eq=False)
class Scan:
    sample: Sample
    known: Tally
    tallies: Sequence[tuple[Tally, ...]]
    split: Callable[[int], Split]
    start: int
    """How many candidates the earlier columns gave."""
    cuts: int = 0
    """Under J48, the number of a numeric column's admissible cuts."""

    @cached_property
    def estimates(self) -> list[float]:
        return self._estimates(self.tallies)

    @cached_property
    def contenders(self) -> dict[int, float]:
        """The estimates, by place, of those that could be the best."""
        if isinstance(self.tallies, Groupings) and (places := self.tallies.in_order()):
            return dict(zip(places, self._estimates([self.tallies[i] for i in places]), strict=True))
        floor = max(self.estimates) - FAR
        return {i: estimate for i, estimate in enumerate(self.estimates) if estimate >= floor}

    def _estimates(self, ways: Sequence[tuple[Tally, ...]]) -> list[float]:
        measure = self.sample.problem.measure
        spread, unit = measure.spread, measure.unit(self.sample.tally)
        before = spread(self.known, unit)
        # An averaged measure has the known rows' share built into its spreads.
        rho = 1 if measure.averaged else measure.weight(self.known) / measure.weight(self.sample.tally)
        if isinstance(ways, Cuts):
            return [rho * (before - remainder) for remainder in measure.remainders(ways.below, self.known, unit)]
        estimates = []
        for branches in ways:
            gain = before
            for tally in branches:
                gain -= spread(tally, unit)
            estimates.append(rho * gain)
        return estimates

    def candidate(self, i: int) -> Candidate:
        estimate = self.contenders[i] if i in self.contenders else self.estimates[i]
        return Candidate(self.sample, self.split(i), self.tallies[i], self.start + i, estimate, self.cuts)

    def candidates(self) -> list[Candidate]:
        return [self.candidate(i) for i in range(len(self.tallies))]


def scans(sample: Sample, every: bool = False, features: Sequence[Feature] = ()) -> Iterator[Scan]:
    """One scan for each column that has two or more values among these rows.

    `every` keeps the splits with too small a branch. `features` take the place of the table's own.
    """
    problem = sample.problem
    if len(sample.rows) < 2:
        return
    by_row, pick = sample.tallies(), itemgetter(*sample.rows)
    start = 0
    for feature in features or sample.drawn or problem.features:
        codes: Sequence[int] = pick(feature.codes)
        if problem.settings.scikit_limits and not every:
            known, (tallies, split) = sample.tally, _as_scikit_learn(feature, codes, by_row, sample)
        elif feature.column.numeric:
            codes, running = _running_totals(codes, by_row)
            if len(codes) < 2:
                continue
            known = tuple([totals[-1] for totals in running])
            tallies, split = _thresholds(feature, codes, running, known, sample)
        else:
            if not (levels := _levels(codes, by_row)):
                continue
            known = problem.total(levels.values())
            tallies, split = _CATEGORICAL[problem.settings.splits](feature, levels, known, sample)
        scan = Scan(sample, known, tallies, split, start)
        if problem.settings.weka and not every:
            scan = _admitted(scan, [feature.numbers[code] for code in codes if feature.column.numeric])
        if problem.settings.min_leaf and not every:
            scan = _heavy_enough(scan, problem.settings.min_leaf)
        if size := len(scan.tallies):
            yield scan
            start += size


def _admitted(scan: Scan, values: list[Fraction]) -> Scan:
    kept = admissible(scan.sample, scan.known, scan.tallies, values)
    tallies = [scan.tallies[i] for i in kept]
    return replace(scan, tallies=tallies, split=lambda i: scan.split(kept[i]), cuts=len(kept) if values else 0)


def _heavy_enough(scan: Scan, least: Fraction) -> Scan:
    """The splits in which each branch with rows weighs that much, its share of the rows without the value included."""
    sample, measure, ways = scan.sample, scan.sample.problem.measure, scan.tallies
    # Multiplied out, since reducing a fraction of shared weights takes far longer.
    whole = least.denominator * measure.weight(sample.tally)
    bound = least.numerator * sample.scale * measure.weight(scan.known)

    def is_heavy(tally: Tally) -> bool:
        return measure.cover(tally) * whole >= bound

    kept: Sequence[int] = range(len(ways))
    if isinstance(ways, Cuts):  # one side only grows, and the other only shrinks
        first = bisect_left(kept, True, key=lambda i: is_heavy(ways[i][0]))
        end = bisect_left(kept, True, key=lambda i: not is_heavy(ways[i][1]))
        kept, ways = kept[first:end], Cuts([totals[first:end] for totals in ways.below], ways.known)
    else:
        kept = [i for i in kept if all(is_heavy(tally) for tally in ways[i] if any(tally))]
        ways = [ways[i] for i in kept]
    return replace(scan, tallies=ways, split=lambda i: scan.split(kept[i]))


def _levels(codes: Sequence[int], by_row: Tallies) -> dict[int, Tally]:
    """The tally of each category among the rows, in order, if there are two or more."""
    present = sorted(set(codes))
    if len(present) - (-1 in present) < 2:
        return {}
    totals = [dict.fromkeys(present, 0) for _ in by_row]
    for sums, parts in zip(totals, by_row, strict=True):
        for code, part in compress(zip(codes, parts, strict=True), parts):
            sums[code] += part
    levels = dict(zip(present, zip(*map(dict.values, totals), strict=True), strict=True))
    levels.pop(-1, None)
    return levels


def _running_totals(codes: Sequence[int], by_row: Tallies) -> tuple[list[int], Tallies]:
    """The rows' distinct codes, in order, and the tally of all the rows up to each."""
    in_order = itemgetter(*sorted(range(len(codes)), key=list(codes).__getitem__))  # a list is looked up faster
    missing = bisect_right(ranked := in_order(codes), -1)
    ranked = ranked[missing:]
    is_last = [*map(ne, ranked, ranked[1:]), True]
    running = [list(compress(accumulate(in_order(parts)[missing:]), is_last)) for parts in by_row]
    return list(compress(ranked, is_last)), running


def _rest(known: Tally, part: Tally) -> Tally:
    return tuple(map(sub, known, part))


def _thresholds(feature: Feature, codes: Sequence[int], running: Tallies, known: Tally, sample: Sample) -> Options:
    def split(i: int) -> Split:
        numbers = feature.numbers
        (a, b), (c, d) = numbers[codes[i]].as_integer_ratio(), numbers[codes[i + 1]].as_integer_ratio()
        threshold = Fraction(a * d + c * b, 2 * b * d)  # the midpoint, reduced only once
        if sample.problem.settings.thresholds == "observed":
            threshold = numbers[bisect_right(numbers, threshold, codes[i], codes[i + 1]) - 1]
        return Split(feature, SplitKind.NUMERIC, threshold)

    return Cuts([totals[:-1] for totals in running], known), split


def _as_scikit_learn(feature: Feature, codes: Sequence[int], by_row: Tallies, sample: Sample) -> Options:
    """Each cut with the rows that lack the value above it, then each with them below, and last those rows alone."""
    assert sample.problem.settings.scikit_limits
    fewest, lightest = sample.problem.settings.scikit_limits
    whole = (*sample.tally, len(codes))  # the rows are counted beside their weights
    ranks, running = _running_totals(codes, [*by_row, [1] * len(codes)])
    cuts, cut = len(ranks) - 1, _thresholds(feature, ranks, (), (), sample)[1]
    lacking = bool(ranks) and running[-1][-1] < len(codes)
    *below, sizes = (
        [*totals[:-1], *(part + total - totals[-1] for part in totals[:-1]), totals[-1]] if lacking else totals[:-1]
        for total, totals in zip(whole, running, strict=True)
    )
    kept: Sequence[int] = range(len(sizes))
    if fewest > 1 or lightest:
        weight, least = sample.problem.measure.weight, lightest * sample.scale * (1 - Fraction(1, 10**12))
        kept = [i for i in kept if fewest <= sizes[i] <= len(codes) - fewest]
        kept = [i for i in kept if not least or min(map(weight, Cuts(below, sample.tally)[i])) >= least]
        below = [[parts[i] for i in kept] for parts in below]

    def split(place: int) -> Split:
        if (i := kept[place]) == 2 * cuts:
            return Split(feature, SplitKind.MISSING, missing=1)
        return replace(cut(i % cuts), missing=int(i < cuts)) if lacking else cut(i)

    return Cuts(below, sample.tally), split


def _onehot(feature: Feature, levels: dict[int, Tally], known: Tally, sample: Sample) -> Options:
    """As if the column were one 0/1 column a category, without building them."""
    names = [feature.column.categories[code] for code in levels]
    threshold = _ONEHOT_CUTS[sample.problem.settings.thresholds == "observed"]
    tallies: list[tuple[Tally, ...]] = [(_rest(known, ones), ones) for ones in levels.values()]
    return tallies, lambda i: Split(feature, SplitKind.ONEHOT, threshold, (names[i],))


def _multiway(feature: Feature, levels: dict[int, Tally], known: Tally, sample: Sample) -> Options:
    categories, problem = feature.column.categories, sample.problem
    codes = range(len(categories)) if problem.settings.empty_branches == "keep" else list(levels)
    tallies = tuple(levels.get(code, problem.measure.zero) for code in codes)
    return [tallies], lambda _: Split(feature, SplitKind.MULTIWAY, None, tuple(categories[code] for code in codes))


def _subsets(feature: Feature, levels: dict[int, Tally], known: Tally, sample: Sample) -> Options:
    ways, names = (
        Groupings(list(levels.values()), known, sample.problem),
        [feature.column.categories[c] for c in levels],
    )
    return ways, lambda i: Split(feature, SplitKind.SUBSET, None, tuple(names[place] for place in ways.sides[i]))


_CATEGORICAL = {"onehot": _onehot, "multiway": _multiway, "one-vs-rest": _subsets, "subsets": _subsets}

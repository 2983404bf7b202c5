"""An outline as a tree of tests on a table's columns."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from tutor.calculator.settings import Settings
from tutor.calculator.tree.given import Given, GivenTest
from tutor.calculator.tree.splits import SplitKind
from tutor.dataset import Dataset
from tutor.given.outline import MAX_DEPTH, OutlineItem, fault, outline, outline_of
from tutor.given.words import Condition, Subject, Words, is_null, truth
from tutor.messages import Message, TutorError, flag, refusal
from tutor.table import quote, read_text

TreeSource = str | os.PathLike[str] | Mapping[Any, object]
"""A path ("-" is standard input), text that has a line break or starts with a brace, or nested dictionaries."""
THEN = re.compile(r"[:：→]|-+>|=>")
Branch = tuple[Condition, OutlineItem]


def is_file(source: object) -> bool:
    return isinstance(source, os.PathLike) or (isinstance(source, str) and not re.search(r"\n|^\s*\{", source))


def read_outline(source: TreeSource) -> tuple[list[OutlineItem], str, str | None]:
    """With its name for messages, and that of its file if it has one."""
    name: str = Message("given.the_tree")
    if isinstance(source, Mapping):
        return outline_of(source, name), name, None
    if not isinstance(source, str | os.PathLike):
        raise refusal("given.source")
    text, file = read_text(source) if is_file(source) else (str(source), None)
    return outline(text, file or name), file or name, file


def tree_of(entries: list[OutlineItem], dataset: Dataset, settings: Settings, name: str) -> Given:
    return _Reader(dataset, settings, name).tree(entries)


def read_tree(source: TreeSource, dataset: Dataset, settings: Settings) -> Given:
    entries, name, _ = read_outline(source)
    return tree_of(entries, dataset, settings, name)


def read_tree_text(text: str, dataset: Dataset, settings: Settings, name: str | None = None) -> Given:
    """Never takes the text for a file's name."""
    name = name or Message("given.the_tree")
    return _Reader(dataset, settings, name).tree(outline(text, name))


def read_root(text: str, dataset: Dataset, settings: Settings) -> Given:
    """A column, or the condition of one side of a two-way test."""
    reader, entry = _Reader(dataset, settings, flag("root")), OutlineItem(text, None)
    if subject := reader.words.subject(text):
        return reader.column_alone(subject, entry)
    with reader.at(entry):
        condition = reader.words.condition(text)
    return reader.test([(condition, entry), (condition.opposite(), entry)], 0)


class _Reader:
    def __init__(self, dataset: Dataset, settings: Settings, name: str) -> None:
        self.words, self.settings, self.name = Words(dataset), settings, name

    def fault(self, entry: OutlineItem, problem: Message) -> TutorError:
        return fault(self.name, entry.line, problem)

    @contextmanager
    def at(self, entry: OutlineItem) -> Iterator[None]:
        try:
            yield
        except TutorError as error:
            raise self.fault(entry, error.args[0]) from None

    def tree(self, entries: list[OutlineItem]) -> Given:
        if not entries:
            raise fault(self.name, None, Message("given.empty"))
        return self.subtree(entries, None, 0)

    def subtree(self, entries: list[OutlineItem], line: int | None, depth: int) -> Given:
        if not entries:
            return Given(line=line)
        first, words = entries[0], self.words
        if len(entries) == 1 and not first.below:
            if outcome := words.outcome(first.text):
                return Given(outcome=outcome[0], slack=outcome[1], line=first.line)
            if is_null(first.text):
                return Given(line=first.line)
        if depth >= MAX_DEPTH:
            raise self.fault(first, Message("given.limit.depth", most=MAX_DEPTH))
        if len(entries) == 1:
            if subject := words.subject(first.text):
                branches = [self.branch(entry, subject) for entry in first.below]
                return self.test(branches, depth, first.line) if branches else self.column_alone(subject, first)
            if answers := self.answers(first):
                return self.test(answers, depth, first.line)
            if not first.below and not re.search("[=<>≤≥≠∈∉]", first.text):
                raise self.fault(first, words.no_outcome(first.text))
        return self.test([self.branch(entry, None) for entry in entries], depth, first.line)

    def column_alone(self, subject: Subject, entry: OutlineItem) -> Given:
        if subject.category:
            return Given(
                GivenTest(subject.position, SplitKind.ONEHOT, Fraction(1, 2), (subject.category,)), line=entry.line
            )
        return Given(GivenTest(subject.position), line=entry.line)

    def answers(self, question: OutlineItem) -> list[Branch] | None:
        """A condition with the branches yes and no."""
        if not question.below or not (condition := self.words.remarked(question.text, None)):
            return None
        branches = []
        for entry in question.below:
            label, *rest = THEN.split(entry.text, maxsplit=1)
            if (holds := truth(label)) is None or not (entry.below or rest or question.below[1:]):
                return None
            then = [replace(entry, text=rest[0].strip())] if rest and rest[0].strip() else entry.below
            branches.append((condition if holds else condition.opposite(), replace(entry, below=then)))
        return branches

    def branch(self, entry: OutlineItem, about: Subject | None) -> Branch:
        """The line may go on, after a colon or an arrow, to what the branch leads to."""
        words, text = self.words, entry.text
        marks = list(islice(THEN.finditer(text), 8))
        parts = [(text[: mark.start()], text[mark.end() :].strip()) for mark in marks]
        for left, right in sorted(parts, key=lambda part: not (words.outcome(part[1]) or words.subject(part[1]))):
            if right and (condition := words.remarked(left, about)) and not self._is_whole(text, about):
                return condition, replace(entry, below=[replace(entry, text=right)])
        if condition := words.remarked(text, about):
            return condition, entry
        if text.startswith("… → "):
            raise self.fault(entry, Message("given.abridged"))
        if words.outcome(text) and not entry.below:
            raise self.fault(entry, Message("given.stray_leaf"))
        with self.at(entry):
            return words.condition(parts[0][0] if parts else text, about), entry

    def _is_whole(self, text: str, about: Subject | None) -> bool:
        """Whether its colon belongs to a category, as in "time = 9:30"."""
        try:
            return bool(self.words.condition(text, about))
        except TutorError:
            return False

    def test(self, branches: Sequence[Branch], depth: int, line: int | None = None) -> Given:
        (first, top), column = branches[0], self.words.column(branches[0][0].subject)
        for condition, entry in branches:
            if condition.subject != first.subject:
                raise self.fault(entry, Message("given.other_column", column=quote(column.name)))
        is_two_groups = self.settings.splits in ("subsets", "one-vs-rest") and len(column.categories) == 2
        keys: Sequence[int | str | None]
        if first.threshold is not None:
            test, keys = self._cut(branches), [int(condition.negated) for condition, _ in branches]
        elif all(len(c.categories) == 1 and not c.negated for c, _ in branches) and (
            (branches[1:] and not is_two_groups) or self.settings.splits == "multiway"
        ):
            named = [condition.categories[0] for condition, _ in branches]
            test, keys = GivenTest(first.subject.position, SplitKind.MULTIWAY, None, tuple(named)), named
        else:
            test, keys = self._groups(branches)
        below: dict[int | str, Given] = {}
        for key, (_, entry) in zip(keys, branches, strict=True):
            if key is None or key in below:
                raise self.fault(entry, Message("given.not_two_way" if key is None else "given.twice"))
            below[key] = self.subtree(entry.below, entry.line, depth + 1)
        return Given(test, below, line=line or top.line)

    def _cut(self, branches: Sequence[Branch]) -> GivenTest:
        first, top = branches[0]
        values = self.words.column(first.subject).distinct
        strict = all(condition.strict for condition, _ in branches)
        for condition, entry in branches:
            # People write < 5.5 and > 5.5, which is clear as long as no row has 5.5.
            if condition.threshold != first.threshold or (condition.strict != strict and first.threshold in values):
                raise self.fault(entry, Message("given.other_cut"))
        if category := first.subject.category:
            assert first.threshold is not None
            if not (0 < first.threshold <= 1 if strict else 0 <= first.threshold < 1):
                raise self.fault(top, Message("given.onehot"))
            return GivenTest(
                first.subject.position, SplitKind.ONEHOT, Fraction(1, 2) if strict else first.threshold, (category,)
            )
        slack = first.slack if top.rounded else Fraction(0)
        return GivenTest(first.subject.position, SplitKind.NUMERIC, first.threshold, (), strict, slack)

    def _groups(self, branches: Sequence[Branch]) -> tuple[GivenTest, list[int | None]]:
        """Two groups of categories. A branch that fits neither side has no key."""
        first = branches[0][0]
        inside, named = set(first.categories), set[str]()
        categories = self.words.column(first.subject).categories
        keys: list[int | None] = []
        for condition, _ in branches:
            own = set(condition.categories)
            if own == inside:
                keys.append(int(condition.negated))
            else:
                keys.append(None if own & inside or condition.negated or first.negated or 1 in keys else 1)
            named |= set(categories) - own if condition.negated else own
        unlisted = frozenset(categories) - named if len(branches) > 1 else frozenset()
        return GivenTest(first.subject.position, SplitKind.SUBSET, None, first.categories, unlisted=unlisted), keys

"""Reading a tree that comes with no table. Its own text tells its columns and classes, and then it is read as usual."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tutor.calculator.bare_tree import BareTree
from tutor.calculator.settings import LIKE_ID3, resolve
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.splits import SplitKind
from tutor.dataset import Column, Dataset
from tutor.given.outline import OutlineItem, fault
from tutor.given.read import THEN, TreeSource, read_outline, tree_of
from tutor.given.words import LEAF_WORD, SIGN, SIGNS, is_null, number, truth
from tutor.messages import Message
from tutor.table import category_key, clean, narrow, quote

_COUNTS = re.compile(r"\s+[(\[][^()\[\]]*\d[^()\[\]]*[)\]]$|\s*[(（][\d./ ]+[)）]$|(?<=[)\]]) \[[\d./ ]+\]$")
_CUTS = ("≤", "<", ">", "≥")
Test = tuple[str, str]
"""A sign and what follows it."""


def read_bare_tree(source: TreeSource, target: str | None = None, digits: int | None = None) -> BareTree:
    """Without `digits`, its numbers keep the places that they were typed with."""
    entries, name, file = read_outline(source)
    survey = _Survey(name)
    survey.subtree(entries)
    columns = survey.table(Path(file).stem if file and source != "-" else "tree", target)
    settings = resolve(
        LIKE_ID3
        | {"digits": survey.places if digits is None else digits}
        | ({"criterion": "squared-error"} if columns.target.numeric else {})
    )
    return BareTree(_whole(tree_of(entries, columns, settings, name), name), columns, settings)


def _whole(given: Given, name: str) -> Given:
    """Without the empty branches that Weka prints. Any other loose end is refused."""
    test = given.test
    if not test:
        if given.outcome is None:
            raise fault(name, given.line, Message("logic.loose_end"))
        return given
    branches = given.branches
    if test.kind is SplitKind.MULTIWAY:
        branches = {key: branch for key, branch in branches.items() if branch.test or branch.outcome is not None}
        test = replace(test, categories=tuple(map(str, branches)))
    if len(branches) < (1 if test.kind is SplitKind.MULTIWAY else 2):
        raise fault(name, given.line, Message("logic.one_branch"))
    return replace(given, test=test, branches={key: _whole(branch, name) for key, branch in branches.items()})


def _bare(text: str) -> str:
    """Without counts, a question mark or quotes."""
    text = clean(text)
    while (shorter := _COUNTS.sub("", text).rstrip("?？:： ")) and shorter != text:
        text = shorter
    return re.sub(r"""^['"“‘](.*)['"”’]$""", r"\1", text)


def _parted(text: str) -> tuple[str, str, str]:
    """The column, the sign and the value, of which the first two may be empty."""
    text = _bare(text)
    if not (sign := SIGN.search(narrow(text))):
        return "", "", text
    return _bare(text[: sign.start()]), SIGNS.get(sign[0], sign[0]), _bare(text[sign.end() :])


class _Survey:
    def __init__(self, name: str) -> None:
        self._name = name
        self._tests: dict[str, list[Test]] = {}
        """By column: the branches of all the tests on it."""
        self._leaves: list[str] = []
        self._notices: list[str] = []
        self._says: set[str] = set()
        """The words that stand before the leaves' values."""

    def subtree(self, entries: list[OutlineItem]) -> None:
        if len(entries) != 1:
            return self._branches(entries, "")
        (first,), (column, sign, value) = entries, _parted(entries[0].text)
        then = self._then(first)[1]
        if not first.below and not (sign and then and not LEAF_WORD.match(narrow(first.text))):
            return self._leaf(first)
        labels = (truth(self._then(entry)[0]) for entry in first.below)
        if not sign:
            return self._branches(first.below, value)
        if then is not first.below or not first.below[1:] or None in labels:
            return self._branches(entries, "")
        self._note(column, [(sign, value)])  # a question, with the branches yes and no
        for entry in first.below:
            self.subtree(self._then(entry)[1])
        return None

    def _then(self, entry: OutlineItem) -> tuple[str, list[OutlineItem]]:
        """A branch's condition, and what it leads to. A colon between digits is part of a time."""
        text = _bare(entry.text)
        for mark in THEN.finditer(text):
            if text[mark.end() :].strip() and not re.fullmatch(r"\d:\d\d", text[mark.start() - 1 : mark.end() + 2]):
                return text[: mark.start()], [replace(entry, text=text[mark.end() :].strip())]
        return text, entry.below

    def _branches(self, entries: list[OutlineItem], about: str) -> None:
        """`about` is the column that stands above them, if one does."""
        branches, tests, column = list(map(self._then, entries)), [], about
        parts = [_parted(condition) for condition, _ in branches]
        is_one_cut = len({found[0] if (found := number(value)) else value for _, _, value in parts}) == 1
        for entry, (condition, _), (own, sign, value) in zip(entries, branches, parts, strict=True):
            if condition.strip() == "…":
                raise fault(self._name, entry.line, Message("given.abridged"))
            if not (column := column or own):
                raise fault(self._name, entry.line, Message("logic.no_column", text=quote(entry.text)))
            is_other = own and self._key(own) != self._key(column)
            if is_other and not about:
                raise fault(self._name, entry.line, Message("given.other_column", column=quote(column)))
            is_category = is_other or not sign or (not own and sign in _CUTS and not is_one_cut)  # such as <=30
            tests.append(("=", _bare(condition)) if is_category else (sign, value))
        if {sign for sign, _ in tests} in ({"<", ">"}, {"≤", "≥"}):
            self._notices.append(Message("logic.on_the_cut", column=quote(column), value=tests[0][1]))
        if tests:
            self._note(column, tests)
        for _, below in branches:
            self.subtree(below)

    @staticmethod
    def _key(text: str) -> str:
        return category_key(text, False)

    def _note(self, column: str, tests: list[Test]) -> None:
        known = next((name for name in self._tests if self._key(name) == self._key(column)), column)
        self._tests.setdefault(known, []).extend(tests)

    def _leaf(self, entry: OutlineItem) -> None:
        text = clean(entry.text).removeprefix(":")
        if re.match(r"truncated branch|\d+ more (?:nodes|branch)|另有 \d+ 个", text):
            key = "given.truncated" if text.startswith("truncated") else "given.abridged"
            raise fault(self._name, entry.line, Message(key))
        if word := LEAF_WORD.match(narrow(text)):
            self._says.add("value" if "value" in word[0].lower() else "class" if "class" in word[0].lower() else "")
            text = text[word.end() :]
        elif named := re.fullmatch(r"([^=≈<>!]+?) ?[=≈] ?(.+)", _bare(text)):
            self._says.add(f"={named[1]}")
            text = named[2]
        if not is_null(text := _bare(text)):
            self._leaves.append(text)

    @property
    def places(self) -> int:
        return min(max((len(run) for leaf in self._leaves for run in re.findall(r"\.(\d+)", leaf)), default=3), 30)

    def table(self, name: str, target: str | None) -> Dataset:
        """With no rows."""
        if not self._leaves:
            raise fault(self._name, None, Message("given.empty"))
        numbers = [number(leaf.strip("≈~[] ")) for leaf in self._leaves]
        are_whole = all(found and found[0].denominator == 1 for found in numbers)
        is_numeric = all(numbers) and "class" not in self._says and ("value" in self._says or not are_whole)
        named = sorted(word[1:] for word in self._says if word.startswith("="))
        if named[1:]:
            raise fault(self._name, None, Message("logic.targets", names=named))
        usual = next(word for word in ("y", "f", "y′") if word not in map(str.lower, self._tests))
        outcome = self._column(next(iter(named), target or usual), [] if is_numeric else self._leaves)
        names = sorted(self._tests, key=lambda text: re.sub(r"\d+", lambda run: run[0].zfill(9), text))  # x2 before x10
        return Dataset(name, (), None, tuple(map(self._feature, names)), outcome, tuple(self._notices))

    def _feature(self, name: str) -> Column:
        """It is numeric if any test cuts it."""
        tests = self._tests[name]
        is_cut = any(sign in _CUTS for sign, _ in tests)
        return self._column(name, [] if is_cut else [value for test in tests for value in _categories(*test)])

    def _column(self, name: str, values: list[str]) -> Column:
        spelt = {self._key(value): value for value in reversed(values)}
        categories = tuple(dict.fromkeys(spelt[self._key(value)] for value in values))
        return Column(name, not categories, (), categories, bool(categories), partial=True)


def _categories(sign: str, value: str) -> Iterator[str]:
    if sign in "∈∉" or value.startswith("{"):
        yield from map(_bare, re.split("[,，、]| or ", value.strip("{}[]()")))
    else:
        yield value

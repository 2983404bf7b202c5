"""A typed tree, marked node by node as the key's scheme says."""

from collections import Counter
from dataclasses import dataclass, replace
from math import floor
from typing import NamedTuple

from tutor.calculator.working import Working
from tutor.exams.answers import DrawnTree
from tutor.exams.key import Question
from tutor.exams.marking.formula_tree import counterexample
from tutor.exams.paper.marks import TreeScheme, tree_scheme
from tutor.given import read_tree_text
from tutor.given.judge import Departure, Judged, TreeVerdict
from tutor.messages import refusal


class TreePart(NamedTuple):
    name: str
    """root, tests or leaves."""
    earned: float
    marks: float


@dataclass(frozen=True)
class TreeMark:
    earned: float
    parts: tuple[TreePart, ...]
    """Empty where the key has no steps."""
    findings: tuple[Judged, ...]
    wrong_for: str | None = None
    """A row of the formula's truth table that it gets wrong."""


def mark_tree(text: str, question: Question, working: Working, by_steps: bool) -> TreeMark:
    """Raises TutorError if it cannot be read. The first release's keys share the marks equally among the nodes."""
    if len(text.strip().splitlines()) == 1 and "{" not in text.partition(":")[0]:
        raise refusal("grade.one_line", marks=question.marks)  # nothing would say which branch is under which
    if isinstance(question.answer, DrawnTree) and question.answer.formula:
        row = counterexample(text, question.answer.formula)
        return TreeMark(0 if row else question.marks, (), (), row)
    settings, root = working.settings, working.first_tree.root
    validation = working.first_tree.validation
    if question.of == "unpruned":
        settings, root, validation = replace(settings, prune="none"), working.first_tree.grown, None
    verdict = TreeVerdict(
        read_tree_text(text, working.dataset, settings), working.dataset, settings, validation, working.given
    )
    if not by_steps:
        return TreeMark(round(float(verdict.share * question.marks), 2), (), verdict.findings)
    if not (scheme := tree_scheme(question.marks, root)):
        return TreeMark(question.marks * verdict.right, (), verdict.findings)
    parts = tuple(part for part in _parts(verdict, scheme) if part.marks)
    return TreeMark(sum(part.earned for part in parts), parts, verdict.findings)


def _parts(verdict: TreeVerdict, scheme: TreeScheme) -> list[TreePart]:
    """A node is judged on the rows that her own tests send to it, so a wrong root is charged once."""
    root, *below = verdict.nodes
    faults = Counter(node.kind for node in below)
    wrong = faults[Departure.NOT_BEST] + faults[Departure.STOPPED_EARLY]
    if verdict.right or (below and not wrong and not faults[Departure.MISSING_BRANCH]):
        tests = scheme.others  # under another root, a whole tree may need fewer
    else:
        tests = max(0, min(sum(bool(node.test) and not node.kind for node in below), scheme.others - wrong))
    leaves = all(node.kind is Departure.NOT_BEST for node in verdict.findings)
    return [
        TreePart("root", scheme.root * (not root.kind), scheme.root),
        TreePart("tests", floor(2 * scheme.tests * tests / (scheme.others or 1)) / 2, scheme.tests),
        TreePart("leaves", scheme.leaves * leaves, scheme.leaves),
    ]

"""The verdict on a given tree: each departure, with its node worked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

from markupsafe import Markup

from tutor.books import Style
from tutor.calculator.single_tree import SingleTree
from tutor.calculator.tree.given import Given
from tutor.calculator.tree.grow import grow
from tutor.calculator.tree.problem import Problem
from tutor.calculator.working import Working
from tutor.document.document import Document
from tutor.document.maths import decimals
from tutor.document.steps import Flow, Step, numbered
from tutor.document.templates import Templates
from tutor.given.judge import Departure, Judged, TreeVerdict
from tutor.mentions import as_labels
from tutor.pages.solution import wording_for
from tutor.pages.steps.detail import ALL, plans
from tutor.pages.steps.tree.choice import choice, leaf
from tutor.pages.steps.tree.node import NodeSteps, heading
from tutor.pages.steps.view import SolutionView

_MOST_LISTED = 40


@dataclass(frozen=True)
class CheckPages:
    verdict: TreeVerdict
    explained_by: Sequence[str]
    templates: Templates
    style: Style
    lang: str = "auto"
    detail: str = "auto"
    title: str | None = None

    @cached_property
    def _working(self) -> Working:
        """The given tree, left to the method wherever it stops or splits when it should not."""
        verdict = self.verdict
        listed = verdict.findings[:_MOST_LISTED]
        given = _without(verdict.given, {id(each.given) for each in listed if each.kind is not Departure.NOT_BEST})
        root = grow(Problem(verdict.dataset, verdict.settings), given=given)
        return Working(verdict.dataset, verdict.settings, SingleTree(root))

    def _view(self) -> SolutionView:
        working = self._working
        plan = plans(working, "brief" if self.detail == "answer" else self.detail, self.style)[0]
        wording = wording_for(working.dataset, working.settings, self.templates, self.lang, self.style.book)
        return SolutionView(working, replace(plan, compared=ALL, folded=0, ideas=False), wording)

    def document(self, most_worked: int = 10, as_flags: bool = False) -> Document:
        """Other conventions are named in words on a page, and by their flags in a terminal."""
        view, findings = self._view(), self.verdict.findings
        t, rest = view.t, len(findings[_MOST_LISTED:])
        ways = (Markup("`{}`").format(way) if as_flags else as_labels(way, t.lang) for way in self.explained_by)
        flags = t.join(ways, "semicolon")
        lead = t("check.wrong", n=len(findings)) if findings else t("check.right")
        worked = [finding for finding in findings[:_MOST_LISTED] if finding.kind is not Departure.MISSING_BRANCH]
        steps = [
            findings and numbered([finding_sentence(view, finding) for finding in findings[:_MOST_LISTED]]),
            rest and t("check.more", n=rest),
            flags and t("check.explained", flags=flags, n=len(self.explained_by)),
            *(self._worked(number, finding) for number, finding in enumerate(worked[:most_worked])),
        ]
        title = self.title or t.plain("check.title", target=view.dataset.target.name)
        return Document(self.templates, "short.md.j2", title, t, {"lead": lead, "steps": Flow(filter(None, steps))})

    def _worked(self, number: int, finding: Judged) -> Step:
        view = self._view()
        node = reduce(lambda above, side: above.children[side], finding.sides, view.tree.root)
        body: list[object] = [node.sample.rows and view.t("node.rows", rows=view.row_list(node.sample))]
        if node.choice and finding.kind is not Departure.WRONG_CLASS and finding.node.stop != "pruned":
            view.nodes = [node]  # so that it is worked as a root is
            steps = NodeSteps.of(view, node)
            body = [
                steps.opening,
                *steps.derivations,
                *steps.cuts,
                steps.listing,
                choice(view, view.comparison(node)),
            ]
        if finding.node.stop or (node.chosen and not node.choice):
            body.append(leaf(view, finding.node if finding.node.stop else node))
        return Step("section", f"finding-{number}", "node", heading=heading(view, node), body=Flow(filter(None, body)))


def _without(tree: Given, parts: set[int]) -> Given:
    if id(tree) in parts:
        return Given()
    return replace(tree, branches={key: _without(branch, parts) for key, branch in tree.branches.items()})


def finding_sentence(view: SolutionView, finding: Judged) -> Markup:
    t, node, given = view.t, finding.node, finding.given.outcome
    place = t.join(finding.path, "and") or t("node.the_root")
    key = str(finding.kind)
    if finding.kind is Departure.MISSING_BRANCH and not node.sample.rows:
        key = "missing-empty"
    elif finding.kind is Departure.WRONG_CLASS and given is None:
        key = "no-class"
    elif finding.kind is Departure.NEEDLESS_SPLIT and node.stop == "pruned":
        key = "pruned"
    best = node.choice.best if node.choice else []
    return t(
        f"check.{key}",
        place=t("check.line", place=place, line=finding.line) if finding.line else place,
        test=finding.test and finding.test.split,
        best=t.quoted((candidate.split for candidate in best), 4),
        n=len(best),
        given=given if given is None or isinstance(given, str) else decimals.cell(given),
        outcome=view.outcome(node.prediction),
    )

"""The solution's steps as a deck. The page's script parts any slide that turns out too full."""

from dataclasses import replace

from tutor.calculator.tree.node import Node
from tutor.document.document import Document
from tutor.document.steps import Flow, Step
from tutor.pages.solution import Pages, worked_solution
from tutor.pages.steps.tree.node import NodeSteps
from tutor.pages.steps.tree.tree import so_far
from tutor.pages.steps.view import SolutionView


def deck(pages: Pages) -> str:
    solution = pages.document
    view = SolutionView(pages.working, replace(pages.view.plan, folded=0), pages.wording)
    parts = {"lead": solution.context["lead"], "steps": worked_solution(view, _node_slides)}
    body = Document(pages.templates, "slides/deck.md.j2", solution.title, view.t, parts, on_paper=False).body
    return str(pages.templates.markup("slides/page.html.j2", title=solution.title, body=body, t=view.t)) + "\n"


def _node_slides(view: SolutionView, node: Node) -> Flow:
    steps = NodeSteps.of(view, node)

    working: list[list[object]] = [[step] for step in steps.derivations]
    working += [[*steps.cuts]] if steps.cuts else []
    working.append([steps.listing])
    working[0].insert(0, steps.opening)
    slides = [
        Step("section", f"node-{node.number}-part-{part}", "stepped", heading=steps.heading, body=Flow(body))
        for part, body in enumerate(working)
    ]
    decision = Flow([steps.decision, so_far(view, node)])
    return Flow([*slides, Step("section", f"node-{node.number}", "beside", heading=steps.heading, body=decision)])

"""A node's working, cut into slides."""

from tutor.calculator.tree.node import Node
from tutor.document.steps import Flow, Step
from tutor.pages.steps.tree.node import NodeSteps
from tutor.pages.steps.tree.tree import so_far
from tutor.pages.steps.view import SolutionView


def node_slides(view: SolutionView, node: Node) -> Flow:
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

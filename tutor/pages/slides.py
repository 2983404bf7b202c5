"""The solution's steps as a deck. The page's script parts any slide that turns out too full."""

from dataclasses import replace

from tutor.calculator.tree.node import Node
from tutor.document.document import Document
from tutor.pages.solution import Pages, worked_solution
from tutor.pages.steps.board import Board
from tutor.pages.steps.step import Flow, Step
from tutor.pages.steps.tree.node import NodeSteps
from tutor.pages.steps.tree.tree import so_far


def deck(pages: Pages) -> str:
    solution = pages.document
    board = Board(pages.working, replace(pages.board.plan, folded=0), pages.wording)
    parts = {"lead": solution.context["lead"], "steps": worked_solution(board, _node_slides)}
    body = Document(pages.templates, "slides/deck.md.j2", solution.title, board.t, parts, on_paper=False).body
    return str(pages.templates.markup("slides/page.html.j2", title=solution.title, body=body, t=board.t)) + "\n"


def _node_slides(board: Board, node: Node) -> Flow:
    steps = NodeSteps.of(board, node)

    working: list[list[object]] = [[step] for step in steps.derivations]
    working += [[*steps.cuts]] if steps.cuts else []
    working.append([steps.listing])
    working[0].insert(0, steps.opening)
    slides = [
        Step("section", f"node-{node.number}-part-{part}", "stepped", heading=steps.heading, body=Flow(body))
        for part, body in enumerate(working)
    ]
    decision = Flow([steps.decision, so_far(board, node)])
    return Flow([*slides, Step("section", f"node-{node.number}", "beside", heading=steps.heading, body=decision)])

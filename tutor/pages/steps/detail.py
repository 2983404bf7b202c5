"""How much of the working a page shows."""

from dataclasses import dataclass, replace

from tutor.books import Style
from tutor.calculator.settings import check_choice
from tutor.calculator.working import Working
from tutor.messages import refusal

ALL = 10**9
_MOST_LISTED = 12
DETAILS = ("auto", "full", "brief", "answer")


@dataclass(frozen=True)
class Plan:
    """The defaults are the hand-out's: one candidate is worked, and the rest are listed."""

    ideas: bool = False
    apart: bool = False
    """Whether each idea is seen without the one before it, as on a slide."""
    exact: bool = False
    """Whether every exact form is printed."""
    thorough: bool = False
    """Whether every candidate is derived, and every convention and branch is stated."""
    every_cut: bool = False
    """Whether every candidate is listed, and not a column's best in place of them all."""
    tables: bool = True
    worked: bool = True
    """Whether any candidate is derived."""
    every_decision: bool = False
    """Whether pruning lists its decisions at the nodes that have no section too."""
    work: tuple[str, ...] = ()
    """The columns that are derived in preference to the winner."""
    # Nodes are ranked by weight, so a parent always comes before its children.
    compared: int = ALL
    """Nodes that have a section."""
    folded: int = ALL
    """Nodes whose candidates open to their derivations on a screen."""
    pictured: int = 0
    """Nodes that end with the tree so far."""
    candidates: int = ALL
    """A node with more lists only each column's best."""
    listed: int = ALL
    """A node with more candidates compares each column's best, and has a small table for each column's cuts."""
    rows: int = ALL
    """In a table or a list of rows."""
    items: int = ALL
    """In any other list: columns, classes, branches, values."""
    leaves: int = 64
    """In a picture. GitHub draws no Mermaid graph of more than 500 edges."""
    rules: int = ALL

    @property
    def abridged(self) -> bool:
        return self.rows != ALL


HAND_OUT = Plan()
FULL = Plan(ideas=True, thorough=True, every_cut=True, folded=0, pictured=30)
LISTED = Plan(every_cut=True, compared=0)
"""For a page that has no sections of its own to link to, and shows every candidate."""
BRIEF = Plan(worked=False, folded=0)
ANSWER = replace(BRIEF, tables=False, compared=0)
_SHORT = Plan(compared=40, folded=2, candidates=12, rows=20, items=24, leaves=10, rules=40)
_SHORTER = replace(_SHORT, compared=8, folded=0, rows=8, items=8, rules=10)
_SHORTEST = replace(_SHORTER, worked=False, compared=1, rows=3, items=3, leaves=4, rules=3)


def plans(working: Working, detail: str, style: Style) -> list[Plan]:
    """The plans to try in turn, until the page is small enough."""
    check_choice("detail", detail, DETAILS)
    book, ideas, exact = style.book, style.ideas, style.exact
    if ideas is None:
        ideas = detail == "full" or (detail == "auto" and book.ideas)
    options = _automatic(working) if detail == "auto" else [_asked_for(working, detail)]
    if detail == "auto" and ideas:  # a reader who needs the ideas is shown the tree after its first split
        options = [replace(plan, pictured=1) for plan in options]
    if detail == "auto" and book.every_cut:
        options = [replace(plan, listed=_MOST_LISTED) for plan in options]
    work = (style.work,) if style.work else tuple(book.works)
    return [replace(p, ideas=ideas, exact=exact, every_cut=p.every_cut or book.every_cut, work=work) for p in options]


def _automatic(working: Working) -> list[Plan]:
    others = (
        working.predicted and working.predicted.rows,
        working.validation,
    )
    validations = (made.rule.validation for made in working.first_tree.passes)
    longest = max(len(rows) for rows in (working.dataset, *others, *validations) if rows)
    readable = longest <= 50 and working.first_tree.candidate_count <= 400
    return [*([HAND_OUT] if readable else []), _SHORT, _SHORTER, _SHORTEST]


def _asked_for(working: Working, detail: str) -> Plan:
    # In rough seconds of work: a derivation, a row of a comparison table, a label in a list.
    labels = sum(len(node.sample.rows) * node.choice.size for node in working.first_tree.worked if node.choice)
    conditions = sum(node.depth for node in working.first_tree.root.walk() if not node.children)
    cost = conditions / 20_000
    cost += {
        "full": working.first_tree.candidate_count / 250 + labels / 200_000,
        "brief": working.first_tree.candidate_count / 1000,
    }.get(detail, 0)
    if cost > 60:
        count = f"{working.first_tree.candidate_count:,}"
        raise refusal("render.too_much", table=working.dataset.name, detail=detail, candidates=count)
    return {"full": FULL, "brief": BRIEF, "answer": ANSWER}[detail]

"""Small parts that the steps of every model are made of."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from markupsafe import Markup

from tutor.calculator.numbers.exact import LogSum, Real
from tutor.calculator.numbers.formula import Formula, constant
from tutor.calculator.numbers.quantities import Quantity
from tutor.calculator.numbers.written import Form
from tutor.calculator.tree.node import Node
from tutor.dataset import Rows
from tutor.document.blocks import Table
from tutor.document.maths.chains import Chain
from tutor.document.steps import ContentsEntry, Flow, Step
from tutor.pages.steps.view import SolutionView

RowColumn = tuple[object, Sequence[object]]
"""Its header and its cells."""


def section(id: str, heading: Markup, *body: object, kind: str = "") -> Step:
    return Step("section", id, kind, ContentsEntry(0, heading), heading=heading, body=Flow(filter(None, body)))


def place_of(view: SolutionView, node: Node) -> Markup:
    return view.t.join(view.conditions(node), "and", view.plan.items) or view.t("node.the_root")


def figure(view: SolutionView, number: Real | Fraction) -> str:
    """For a column of figures, which all have the same places."""
    return (LogSum.of(number) if isinstance(number, Fraction) else number).fixed(view.settings.digits)


def by_row(view: SolutionView, rows: Rows, columns: Sequence[RowColumn]) -> Step:
    """Each column has a cell for each row that is shown."""
    t, labels = view.t, rows.labels[: view.plan.rows]
    header = [rows.label_column or t("table.row"), *(name for name, _ in columns)]
    body = list(zip(labels, *(cells for _, cells in columns), strict=True))
    cut = t("boost.more_rows", n=len(rows) - len(labels)) if len(labels) < len(rows) else None
    return Step("rows", table=Table(header, [False] + [True] * len(columns), body), cut=cut)


def put_in(name: str, quantity: Quantity) -> Chain:
    """A line with figures for the quantity's operands, to as many places as give its result."""
    return Chain(name, quantity, tuple(Chain("x", operand) for operand in quantity.operands))


def computed(view: SolutionView, name: str, value: Fraction, write: Callable[..., Form], *operands: Fraction) -> Chain:
    parts = tuple(constant(view.settings, operand) for operand in operands)
    return put_in(name, Formula(view.settings, LogSum.of(value), write, parts))

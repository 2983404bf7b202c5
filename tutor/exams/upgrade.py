"""Bringing a key from the first release up to today's marking. What its lecturer edited stays."""

from dataclasses import replace
from fractions import Fraction

from tutor.calculator.working import Working
from tutor.dataset import Rows
from tutor.exams.answers import Class, Number, Split
from tutor.exams.key import Question, VariantKey
from tutor.exams.paper.paper import Item, set_paper
from tutor.exams.questions import Ask
from tutor.exams.questions.prediction import possible_classes
from tutor.exams.tolerance.ranges import honest


def upgraded(variant: VariantKey, working: Working) -> VariantKey:
    """Raises LookupError if the questions are not about this table."""
    paper = set_paper(variant.id, working, {question.id: _ask(question, working) for question in variant.questions})
    return replace(variant, questions=tuple(map(_merged, variant.questions, paper.items)))


def _ask(question: Question, working: Working) -> Ask:
    node = {node.rows: node for node in working.first_tree.worked}[question.rows or working.first_tree.root.rows]
    candidate = {str(c.split): c for c in node.candidates}[question.candidate] if question.candidate else None
    cells = ((column, question.row[column.name]) for column in working.dataset.features if question.row)
    columns = tuple(replace(column, values=(Fraction(cell) if column.numeric else cell,)) for column, cell in cells)
    return Ask(question.asks, node, candidate, Rows("new", ("x",), None, columns, None) if columns else None)


def _merged(stored: Question, item: Item) -> Question:
    old, new = stored.answer, item.question.answer
    if isinstance(old, Number) and isinstance(new, Number) and item.quantity and old.shown == new.shown:
        written = honest(item.quantity, shortcuts=False).out_to(old.places)
        low = new.low if old.range.low == written.low else old.low
        old = replace(new, low=low, high=new.high if old.range.high == written.high else old.high)
    elif isinstance(old, Split) and isinstance(new, Split) and old.choices == new.choices:
        old = replace(old, options=new.options)
    elif isinstance(old, Class) and isinstance(new, Class) and item.ask.row:
        old = new if [*old.accepted] == possible_classes(item.ask.node, item.ask.row, any_cut=False) else old
    return replace(stored, answer=old, counts=item.question.counts)

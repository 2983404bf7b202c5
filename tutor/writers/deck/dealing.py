"""A document as slides. Each heading starts one, and what does not fit goes on to more under the same title."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from itertools import count, repeat

from tutor.document import blocks as b
from tutor.document.document import Document
from tutor.document.pictures.layout import layout, sideways
from tutor.document.text import Styled, Text, text
from tutor.document.wording import Wording
from tutor.writers import plain
from tutor.writers.deck.arranging import Arrangement, Limits, arranged, as_they_come
from tutor.writers.deck.items import FormulaItem, Item, OwnHtml, PictureItem, TableItem, TextItem, formulas
from tutor.writers.deck.slide import BODY_HEIGHT, BODY_WIDTH, Slide, SlideLine
from tutor.writers.printing import columns
from tutor.writers.printing.layout import listed

_AT_EASE = Limits(20, 14, 0.85)
_SQUEEZED = Limits(16, 12, 0.72)
"""For the sake of keeping on one slide what belongs together."""
_LAST_RESORT = Limits(8, 6, 0.1)
_LEAST_TREE = 0.6
_STEM = 23
"""Puts a tree's forks halfway between its boxes, where LibreOffice bends a connector whatever the file says."""
_MOST_ROWS = 26
"""Of a table that a slide can show whole."""


@dataclass
class _Topic:
    title: Text
    is_cover: bool = False
    items: list[Item] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def slides_of(document: Document, blocks: b.Blocks) -> list[Slide]:
    t, topics = document.wording, [_Topic(text(document.title))]
    for block in _flat(blocks):
        if isinstance(block, b.Heading):
            topics.append(_Topic(block.text, block.level == 1))
        elif isinstance(block, b.SpeakerNotes):
            topics[-1].notes += plain.lines([b.Paragraph(block.text)])
        else:
            topics[-1].items += _items(block, t)
    return [
        Slide(topic.title, *arrangement, topic.notes or _notes(items, t), topic.is_cover and not place)
        for topic in topics
        if topic.items or topic.is_cover
        for place, (items, arrangement) in enumerate(_dealt(topic.items, bool(topic.notes)))
    ]


def _flat(blocks: b.Blocks) -> Iterator[b.Block]:
    for block in blocks:
        yield from _flat(block.blocks) if isinstance(block, b.Section | b.Quote | b.Centred) else [block]


def _items(block: b.Block, t: Wording, depth: int = 0, mark: str = "") -> Iterator[Item]:
    match block:
        case b.Paragraph(text=words) | b.Note(text=words) if words:
            yield TextItem(SlideLine(words.inlines, depth, mark))
        case b.Items(start, items):
            for item, own in zip(items, repeat("•") if start is None else map(str, count(start)), strict=False):
                for place, part in enumerate(_flat(item)):
                    yield from _items(part, t, depth + 1, "" if place else own)
        case b.Code(source):
            yield from (TextItem(SlideLine((Styled("code", (line,)),))) for line in source.splitlines() if line)
        case b.Equation(tex):
            yield from formulas(tex.strip())
        case b.Table():
            yield from (TableItem(short) for part in _narrow(block) for short in _short(part))
        case b.TreeFigure():
            yield from _items(b.Paragraph(block.caption), t)
            yield from _tree(block, t)
        case b.Chart():
            yield from _items(b.Paragraph(text(t.paragraph(block.caption, block.left_out))), t)
            yield PictureItem(block.picture)
        case b.Html():
            yield OwnHtml(block)


def _tree(figure: b.TreeFigure, t: Wording) -> Sequence[Item]:
    """Upright if it can be read so, or else on its side, or else as a list."""
    for lay_out in partial(layout, stem=_STEM), sideways:
        if (drawing := PictureItem(lay_out(figure.boxes))).scale(BODY_WIDTH, BODY_HEIGHT) >= _LEAST_TREE:
            return [drawing]
    return [TextItem(SlideLine(listed(box, t).text.inlines)) for box in figure.boxes]


def _narrow(table: b.Table) -> list[b.Table]:
    """Only a table that is too wide even in small type is parted."""
    if TableItem(table).widths[0] * _SQUEEZED.table <= BODY_WIDTH:
        return [table]
    parts = (zip(*part.rows, strict=True) for part in columns.fit(table))
    rows = ([[Text.of(*cell) for cell in row] for row in zip(*part, strict=True)] for part in parts)
    return [b.Table(header, [False] * len(header), body) for header, *body in rows]


def _short(table: b.Table) -> list[b.Table]:
    if (
        len(table.rows) <= _MOST_ROWS and TableItem(table).placed(BODY_WIDTH, 10).height <= BODY_HEIGHT
    ) or not table.rows[1:]:
        return [table]
    first, second, half = copy(table), copy(table), len(table.rows) // 2
    first.rows, second.rows = table.rows[:half], table.rows[half:]
    first.kind = second.kind = ""  # a part does not follow the text from slide to slide
    return [*_short(first), *_short(second)]


def _dealt(items: list[Item], is_one_point: bool) -> Iterator[tuple[list[Item], Arrangement]]:
    """The table of rows or the picture that the text is about stays in view on the slides after its own."""
    if (is_one_point or not items) and (whole := arranged(items, _SQUEEZED)):
        yield items, whole
        return
    groups, subject = _groups(items), list[Item]()
    while groups:
        shown, arrangement = _next_slide(groups, subject)
        yield shown, arrangement
        is_text_left = all(isinstance(item, TextItem) for group in groups for item in group)
        subject = [x for x in shown if _is_data(x) or (is_text_left and isinstance(x, PictureItem))][-1:]


def _next_slide(groups: list[list[Item]], subject: list[Item]) -> tuple[list[Item], Arrangement]:
    """Takes its items out of `groups`. A group that is too large for any slide is undone."""
    first = groups.pop(0)
    subject = [] if any(map(_is_data, first)) else subject
    for kept, limits in (subject, _AT_EASE), (subject, _SQUEEZED), ([], _AT_EASE), ([], _SQUEEZED):
        if best := arranged(shown := [*kept, *first], limits):
            break
    else:
        if not first[1:]:
            return first, arranged(first, _LAST_RESORT) or as_they_come(first)
        groups[:0] = [first[:2], *([item] for item in first[2:])] if first[2:] else [first[:1], first[1:]]
        return _next_slide(groups, subject)
    while groups and not (any(map(_is_data, groups[0])) and any(map(_is_data, shown))):
        is_last_line = not groups[1:] and not groups[0][1:]  # which would be alone on its slide
        if not (fuller := arranged([*shown, *groups[0]], _SQUEEZED if is_last_line else limits)):
            break
        shown, best = [*shown, *groups.pop(0)], fuller
    return shown, best


def _is_data(item: Item) -> bool:
    return isinstance(item, TableItem) and item.is_data


def _groups(items: list[Item]) -> list[list[Item]]:
    groups: list[list[Item]] = []
    for before, item in zip([None, *items], items, strict=False):
        if not _belong_together(before, item):
            groups.append([])
        groups[-1].append(item)
    return groups


def _belong_together(before: Item | None, item: Item) -> bool:
    """A sentence stays with what it leads to. So do a list's items, a run of formulas, and the parts of a table."""
    match before, item:
        case TextItem(), TextItem(line):
            return bool(line.depth)
        case TextItem(line), _:
            return not line.depth
        case TableItem(first), TableItem(second):
            return first.kind == second.kind == "cuts"
    return isinstance(before, FormulaItem) and isinstance(item, FormulaItem)


def _notes(items: Sequence[Item], t: Wording) -> list[str]:
    """For a slide that came without any: its sentences, and what to do at each thing that it shows."""
    cues = {FormulaItem: "formula", TableItem: "table", PictureItem: "picture"}
    said = (
        plain.lines([b.Paragraph(Text.of(*item.line.inlines))])[0]
        if isinstance(item, TextItem)
        else t.plain(f"slides.cue.{cues[type(item)]}")
        for item in items
        if not isinstance(item, OwnHtml)
    )
    return list(dict.fromkeys(said))

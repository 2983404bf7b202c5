"""The boxes of a tree picture, whatever it is drawn in."""

from __future__ import annotations

from dataclasses import dataclass, field

from tutor.calculator.tree.node import Node
from tutor.document.escape import signed

MOST_CLASSES = 6


@dataclass(eq=False)
class Box:
    kind: str
    """`test`, `leaf`, `open` for a node still to be worked, or `more` for a part that is left out."""
    edge: str
    title: str
    lines: list[str] = field(default_factory=list)
    """The counts."""
    impurity: str = ""
    node: Node | None = None
    link: str = ""
    """The id of the section that works it."""
    parent: Box | None = None
    children: list[Box] = field(default_factory=list)
    id: int = 0
    lit: bool = False
    """Whether a slide points to it."""

    def __post_init__(self) -> None:
        self.edge, self.title, self.lines = signed(self.edge), signed(self.title), list(map(signed, self.lines))

    @property
    def depth(self) -> int:
        return self.node.depth if self.node else self.parent.depth + 1 if self.parent else 0

    @property
    def facts(self) -> list[str]:
        return [*self.lines, *filter(None, [self.impurity])]

    @property
    def mix(self) -> list[tuple[int, float]]:
        """Each class that is present, by its index, with its share."""
        if not self.node or self.node.sample.problem.settings.regression:
            return []
        tally = self.node.sample.tally
        return [(k, count / sum(tally)) for k, count in enumerate(tally) if count][: MOST_CLASSES * 2]


def as_text(boxes: list[Box]) -> str:
    """For the terminal."""
    lines = []
    indents: dict[Box | None, str] = {None: ""}
    for box in boxes:
        is_last = box.parent is None or box is box.parent.children[-1]
        stem = "" if box.parent is None else f"{'└─' if is_last else '├─'} {box.edge} → "
        indents[box] = indents[box.parent] + ("" if box.parent is None else "   " if is_last else "│  ")
        facts = f"  ({', '.join(box.facts)})" if box.lines else ""
        lines.append(f"{indents[box.parent]}{stem}{box.title}{'?' if box.kind == 'test' else ''}{facts}")
    return "\n".join(lines)

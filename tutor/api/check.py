"""`tutor.check`, and the verdict that it returns."""

from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from tutor.api.keywords import for_python, keywords
from tutor.assignment import Assignment, prepare
from tutor.document import templates as template_files
from tutor.given import TreeSource
from tutor.given.conventions import explanations
from tutor.given.judge import TreeVerdict
from tutor.messages import refusal
from tutor.options import CHECKING, WRITING, checked
from tutor.pages.check import CheckPages
from tutor.pages.formats import Output, Saving, output
from tutor.stored.check import check_json
from tutor.table import Source
from tutor.writers.terminal import as_terminal_text


class Finding(NamedTuple):
    path: tuple[str, ...]
    kind: str
    line: int | None


class Check:
    """Whether a tree is one that the method can give. `check` makes one."""

    def __init__(self, assignment: Assignment) -> None:
        assert assignment.given
        self._assignment, self._options = assignment, assignment.options
        self._verdict = TreeVerdict(assignment.given, assignment.dataset, assignment.settings, assignment.validation)
        self.findings = tuple(Finding(node.path, str(node.kind), node.line) for node in self._verdict.findings)
        self.right = not self.findings
        self.notices = for_python(assignment.notices)

    def __bool__(self) -> bool:
        return self.right

    @cached_property
    def explained_by(self) -> tuple[str, ...]:
        """Each set of flags under which a tree that is not right would be."""
        return explanations(self._verdict, self._assignment.settings_under)

    @property
    def share(self) -> Fraction:
        """Of the nodes that are right."""
        return self._verdict.share

    def _pages(self, **page: str | None) -> CheckPages:
        given = {**self._options, **checked(page)}
        library = template_files.load(given.get("templates"))
        writing = {name: given[name] for name in ("lang", "detail", "title") if name in given}
        return CheckPages(self._verdict, self.explained_by, library, self._assignment.style, **writing)

    def _output(self, format: str, saving: Saving, **page: str | None) -> Output:
        if format == "json":
            return Output(self.to_json().encode())
        return output(format, self._pages(**page).document(), saving)

    def to_markdown(self, *, lang: str | None = None) -> str:
        return self._output("md", Saving(), lang=lang).content.decode()

    def to_html(self, *, lang: str | None = None) -> str:
        return self._output("html", Saving(), lang=lang).content.decode()

    def to_json(self) -> str:
        return check_json(self._verdict, self.explained_by)

    def __repr__(self) -> str:
        return as_terminal_text(self._pages().document(most_worked=3, as_flags=True).blocks)

    def _repr_markdown_(self) -> str:
        return self.to_markdown()


@keywords(CHECKING | WRITING)
def check(table: Source, tree: TreeSource, **options: Any) -> Check:
    """Whether the method can give this tree: a path, text with a line break in it, or nested dictionaries.

    The options are the flags of `tree-tutor check`. Raises TutorError for a table or a tree that cannot be read.
    """
    if tree is None:
        raise refusal("given.source")
    return Check(prepare(table, options | {"tree": tree}))

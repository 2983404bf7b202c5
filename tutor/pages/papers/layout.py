"""A paper's layout, which is one file in templates/layouts."""

from dataclasses import dataclass

from tutor.document.templates import Templates
from tutor.messages import refusal

DEFAULT_LAYOUT = "plain"


@dataclass(frozen=True)
class PaperLayout:
    file: str
    grouped: bool
    """Whether questions are numbered 一(1), and not straight through."""

    @staticmethod
    def named(name: str, templates: Templates) -> "PaperLayout":
        names = sorted(
            {path.name.removesuffix(".md.j2") for at in templates.folders for path in at.glob("layouts/*.md.j2")}
        )
        if name not in names:
            raise refusal("asking.no_layout", name=name, names=names)
        file = f"layouts/{name}.md.j2"
        return PaperLayout(file, getattr(templates.macros(file, {}), "numbering", "") == "grouped")

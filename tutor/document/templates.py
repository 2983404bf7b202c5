"""Finding and running the templates."""

import base64
import os
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache, cached_property, reduce
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from tutor.document import escape
from tutor.document.maths.latex import display, inline
from tutor.document.text import text
from tutor.document.wording import Wording
from tutor.messages import TEMPLATES, Message, TutorError, laid_over, refusal


class Templates:
    """The built-in templates, with those of the user's folder laid over them."""

    def __init__(self, folder: Path | None = None) -> None:
        if folder and not folder.is_dir():
            raise refusal("render.no_folder", folder=folder)
        self.folders = [*([folder] if folder else []), TEMPLATES]
        self._loader = jinja2.FileSystemLoader(self.folders, encoding="utf-8-sig")
        self._wordings: dict[str, Wording] = {}

    def _environment(self, **options: Any) -> jinja2.Environment:
        return jinja2.Environment(
            loader=self._loader,
            undefined=jinja2.StrictUndefined,
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,  # folding constants costs more at start-up than it ever saves
            **options,
        )

    @cached_property
    def _markdown(self) -> jinja2.Environment:
        environment = self._environment(finalize=escape.markdown)
        environment.filters.update(mermaid=escape.mermaid, phrased=text, math=inline, display=display)
        return environment

    @cached_property
    def _markup(self) -> jinja2.Environment:
        return self._environment()

    @property
    def languages(self) -> list[str]:
        return sorted({path.stem for folder in self.folders for path in folder.glob("lang/*.toml")})

    def wording(self, lang: str) -> Wording:
        if lang not in self._wordings:
            if lang not in self.languages:
                raise refusal("render.language", lang=repr(lang), languages=["auto", *self.languages])
            parts = {path.name for folder in self.folders for path in folder.glob(f"lang/{lang}/*.toml")}
            names = [*(f"lang/{lang}/{part}" for part in sorted(parts)), f"lang/{lang}.toml"]
            sentences = reduce(laid_over, map(self._toml, names))
            if len(self.folders) > 1:  # so that a user's file outlives a release that adds sentences
                built_in = _built_in()
                sentences = laid_over(
                    built_in.wording(lang if lang in built_in.languages else "en").sentences, sentences
                )
            self._wordings[lang] = Wording(lang, sentences)
        return self._wordings[lang]

    def _toml(self, name: str) -> dict[str, Any]:
        try:
            return tomllib.loads(self.source(name))
        except tomllib.TOMLDecodeError as error:
            raise refusal("render.toml", file=name, reason=error) from error

    def source(self, name: str) -> str:
        """A file as it stands, such as a stylesheet."""
        try:
            return self._loader.get_source(self._markup, name)[0]
        except UnicodeDecodeError as error:
            raise refusal("render.encoding", file=name) from error

    def stylesheet(self) -> str:
        """That of a page, with the maths font inside it."""
        return self._stylesheet

    def with_style(self, name: str) -> "Templates":
        """For pages whose stylesheet has this file too."""
        styled = copy(self)
        styled._stylesheet = self._stylesheet + self.source(name)
        return styled

    @cached_property
    def _stylesheet(self) -> str:
        font = base64.b64encode((TEMPLATES / "html" / "font" / "maths.woff2").read_bytes()).decode()
        return f"{self.markup('html/font/face.css.j2', font=font)}\n{self.source('html/style.css')}"

    def markdown(self, name: str, context: dict[str, Any]) -> Markup:
        """Run a Markdown template."""
        return Markup(self._render(self._markdown, name, context | {"templates": self}))

    def add_filters(self, **filters: Callable[..., object]) -> None:
        """For a writer's macros."""
        self._markdown.filters.update(filters)

    def macros(self, name: str, context: dict[str, Any]) -> Any:
        """Those of a Markdown template."""
        with self.blaming(name):
            return self._markdown.get_template(name).make_module(context | {"templates": self})

    def markup_macros(self, name: str) -> Any:
        """Those of an XML template."""
        with self.blaming(name):
            return self._markup.get_template(name).module

    def markup(self, name: str, /, **context: Any) -> Markup:
        """Run an HTML, SVG or XML template."""
        return Markup(self._render(self._markup, name, context | {"templates": self}))

    def _render(self, environment: jinja2.Environment, name: str, context: dict[str, Any]) -> str:
        with self.blaming(name):
            return environment.get_template(name).render(context)

    @contextmanager
    def blaming(self, name: str) -> Iterator[None]:
        """Turns a fault in a user's template into a refusal that names it."""
        try:
            yield
        except Exception as error:
            if len(self.folders) == 1 or isinstance(error, TutorError):
                raise
            # A user's template can fail in any way that Python can.
            if isinstance(error, jinja2.TemplateSyntaxError):
                name = Message("render.line", file=error.name, line=error.lineno)
            raise refusal("render.template", folder=self.folders[0], place=name, reason=error) from error


@cache
def _built_in() -> Templates:
    return Templates()


def load(folder: str | os.PathLike[str] | None = None) -> Templates:
    """The user's files are read afresh each time, as they may be editing them."""
    return Templates(Path(folder)) if folder else _built_in()

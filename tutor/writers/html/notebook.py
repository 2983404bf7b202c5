"""A document as part of a notebook's own page, where it takes the height that it needs."""

import re
from hashlib import sha256

from tutor.document.document import Document
from tutor.writers import markdown
from tutor.writers.html.writer import HtmlWriter

_OUTERMOST = re.compile(r"(?<![\w.-])(?::root|body|html)(?![\w-])")
_REM = re.compile(r"([\d.]+)rem\b")


def inline_page(document: Document) -> str:
    """The stylesheet is nested under one class, so it leaves the notebook alone. Its ids are its own too."""
    prefix = f"t{sha256(markdown.source(document).encode()).hexdigest()[:6]}-"
    font, _, rules = document.templates.stylesheet().partition("}")
    rules = _REM.sub(lambda size: f"{16 * float(size[1]):g}px", _OUTERMOST.sub("&", rules))  # Jupyter 6 has a 10 px rem
    body = HtmlWriter(document, prefix=prefix).write(document.blocks)
    return str(
        document.templates.markup("html/notebook.html.j2", font=font, rules=rules, body=body, t=document.wording)
    )

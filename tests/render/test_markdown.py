"""Passages are converted without their words, and must come out as Markdown itself makes them."""

import random

import markdown

from tutor.document.html import to_html

PIECES = ["a", "word ", "样本", "“", "。", " ", "\n", "\n\n", "- ", "+ ", "1. ", "12", "0.5", "**", "*", "_", "`"]
PIECES += [
    "\\_",
    "\\\\",
    "\\*",
    "\\.",
    "\\(",
    "&amp;",
    "&#60;",
    ";",
    " > ",
    "# ",
    "===",
    "(",
    '"',
    "\xa0",
    "[7](#node-3)",
]


def test_a_passage_is_converted_as_if_it_were_whole():
    draw, parser = random.Random(1), markdown.Markdown()
    for name in "entity", "linebreak":
        parser.inlinePatterns.deregister(name)
    for _ in range(1500):
        passage = "".join(draw.choices(PIECES, k=draw.randint(1, 10))).strip("\n")
        assert to_html(passage) == parser.reset().convert(passage), passage

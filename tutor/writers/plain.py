"""Blocks as lines of bare text, with each formula on one line."""

import re
from xml.etree.ElementTree import Element

from tutor.document import blocks as b
from tutor.document.pictures.boxes import as_text
from tutor.document.text import Inlines, Styled
from tutor.writers.github import SUBSCRIPTS
from tutor.writers.printing.formula import parsed


def lines(blocks: b.Blocks) -> list[str]:
    found = []
    for block in blocks:
        match block:
            case b.Paragraph(text=text) | b.Heading(text=text) | b.Note(text=text):
                found.append(line(text.inlines))
            case b.Items(_, items):
                found += [f"· {each}" for item in items for each in lines(item)]
            case b.Table():
                rows = (row for part in block.parts() for row in (part.header, *part.rows))
                found += [f"｜{'｜'.join(line(cell.inlines) for cell in row)}｜" for row in rows]
            case b.TreeFigure():
                found += [line(block.caption.inlines), *as_text(block.boxes).splitlines()]
            case b.Equation(tex):
                found.append(_linear(parsed(tex)))
            case b.Quote(inner) | b.Section(blocks=inner):
                found += lines(inner)
    return found


def line(text: Inlines) -> str:
    return "".join(
        part if isinstance(part, str) else line(part.inlines) if isinstance(part, Styled) else _linear(parsed(part.tex))
        for part in text
    )


def _linear(math: Element) -> str:
    """From the MathML, which has every sign of a teacher's own formula as a character."""
    parts = [_linear(child) for child in math]
    whole = [part if re.fullmatch(r"[\w.]+|.", part) else f"({part})" for part in parts]
    match math.tag:
        case "mtable":
            return "; ".join(parts)
        case "mfrac":
            return "/".join(whole) if whole[0] != parts[0] or whole[1] != parts[1] else f"({'/'.join(whole)})"
        case "msqrt":
            return f"√({''.join(parts)})"
        case "msub" | "munder" | "msubsup" | "munderover":
            below = parts[1].translate(SUBSCRIPTS) if parts[1].isdecimal() else f"_{whole[1]}"
            return parts[0] + below + "".join(f"^{above}" for above in whole[2:])
        case "msup":
            return parts[0] + (f"^{whole[1]}" if parts[1].strip("′″‴") else parts[1])
    text = (math.text or "").replace("\u2061", " ")
    return (f" {text} " if text in {*"=≈≤≥<>+−"} else ", " if text == "," else text) + "".join(parts)

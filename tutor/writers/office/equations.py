"""MathML to OMML, the equations that Word and PowerPoint can edit (ECMA-376, part 1, 22.1).

MathML has a flat row of signs where OMML nests: brackets hold their contents, and a logarithm or a sum its argument.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from tutor.messages import refusal
from tutor.writers.printing.formula import parsed

_ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
_TOKENS = {"mi", "mn", "mo", "mtext"}
_SCRIPTS = {"msub": ("sub",), "msup": ("sup",), "msubsup": ("sub", "sup")}
_SCRIPTS |= {"munder": ("sub",), "mover": ("sup",), "munderover": ("sub", "sup")}
_INVISIBLE = dict.fromkeys(map(ord, "\u2061\u2062\u2063\ufe00\ufe01"))
_OPENING, _CLOSING = set("([{⌈⌊⟨|‖"), set(")]}⌉⌋⟩|‖")
_OPERATORS = set("=≈≠<>≤≥∈∉∣→⇒+−×⋅∧∨⊕/")
_FUNCTIONS = {"log", "ln", "lg", "exp", "min", "max", "arg"}
_ACCENTS = {"¯": "\u0305", "‾": "\u0305", "˜": "\u0303", "~": "\u0303", "ˆ": "\u0302", "^": "\u0302", "˙": "\u0307"}
_ACCENTS |= {"\u0302": "\u0302", "\u20d7": "\u20d7", "→": "\u20d7"}
_NOTHING = "\u200b"
"""LibreOffice shows an error mark for an operator with nothing on one side, so this stands there."""


class _Atom(NamedTuple):
    xml: str
    kind: Literal["operand", "operator", "function", "sum"] = "operand"
    """The last two lack their argument."""


@lru_cache(maxsize=4096)
def equation(tex: str, look: str) -> str:
    """`look` is the XML of each run's font, which Word and PowerPoint spell differently."""
    return f"<m:oMath>{_Converter(look).row([parsed(tex)])}</m:oMath>"


def _flat(elements: Iterable[Element]) -> Iterator[Element]:
    for element in elements:
        if element.tag in _ROWS:
            yield from _flat(element)
        elif element.tag not in _TOKENS or _text(element):
            yield element


def _text(element: Element) -> str:
    return "".join(element.itertext()).translate(_INVISIBLE).replace("\xa0", " ")


class _Converter:
    def __init__(self, look: str) -> None:
        self._look = look

    def row(self, elements: Iterable[Element]) -> str:
        """Pairs the brackets. One that has no partner, as on a formula's continued line, is set as text."""
        opened: list[tuple[str, list[_Atom]]] = [("", [])]

        def give_up() -> None:
            sign, atoms = opened.pop()
            is_cases = sign == "{" and atoms[:1] and atoms[0].xml.startswith("<m:m>")
            first = _Atom(self._bracketed(sign, "", [atoms.pop(0)]) if is_cases else self._run(sign, "text"))
            opened[-1][1].extend([first, *atoms])

        for element in _flat(elements):
            base = element[0] if element.tag in _SCRIPTS else element
            sign = _text(base) if base.tag in ("mo", "mi") else ""
            while sign in _CLOSING - _OPENING and opened[-1][0] in _CLOSING:  # the bar of P(a|b)
                give_up()
            if sign in _CLOSING and opened[1:] and (sign not in _OPENING or sign == opened[-1][0]):
                left, atoms = opened.pop()
                whole = self._bracketed(left, sign, atoms)
                opened[-1][1].append(_Atom(whole if base is element else self._scripted(element, whole)))
            elif sign in _OPENING and base is element:
                opened.append((sign, []))
            elif (atom := self._atom(element)).xml:
                opened[-1][1].append(atom)
        while opened[1:]:
            give_up()
        return self._joined(opened[0][1])

    def _bracketed(self, left: str, right: str, atoms: list[_Atom]) -> str:
        signs = f'<m:dPr><m:begChr m:val="{left}"/><m:endChr m:val="{right}"/></m:dPr>'
        return f"<m:d>{signs}<m:e>{self._joined(atoms)}</m:e></m:d>"

    def _joined(self, atoms: list[_Atom]) -> str:
        """A function takes the next operand, and a sum all up to the next operator."""
        nothing, done = _Atom(self._run(_NOTHING, "text")), list[_Atom]()
        for atom in reversed(atoms):
            if atom.kind in ("function", "sum"):
                operands = next((n for n, x in enumerate(done) if x.kind == "operator"), len(done))
                taken = min(operands, 1) if atom.kind == "function" else operands
                argument, done = "".join(x.xml for x in done[:taken]) or nothing.xml, done[taken:]
                tag = "m:func" if atom.kind == "function" else "m:nary"
                atom = _Atom(f"<{tag}>{atom.xml}<m:e>{argument}</m:e></{tag}>")
            done.insert(0, atom)
        if not done or done[-1].kind == "operator":
            done.append(nothing)
        if done[0].kind == "operator" and (done[0].xml != self._run("−") or done[1] is nothing):
            done.insert(0, nothing)
        return "".join(atom.xml for atom in done)

    def _atom(self, element: Element) -> _Atom:
        parts, text = list(element), _text(element)
        base = _text(parts[0]) if element.tag in _SCRIPTS else text
        if element.tag in ("mo", *_SCRIPTS) and base in ("∑", "∏"):
            return _Atom(self._sum(base, element), "sum")
        if element.tag in ("mi", "mo", *_SCRIPTS) and base in _FUNCTIONS:
            name = self._run(base, "upright" if base in ("log", "ln", "exp") else "text")  # LibreOffice knows those
            return _Atom(f"<m:fName>{self._scripted(element, name) if parts else name}</m:fName>", "function")
        if element.tag == "mo" and text in _OPERATORS:
            return _Atom(self._run(text), "operator")
        return _Atom(self._operand(element, text))

    def _operand(self, element: Element, text: str) -> str:
        match element.tag, list(element):
            case "mi", _ if len(text) == 1 and text.isalpha() and element.get("mathvariant") != "normal":
                return self._run(text, "italic")
            case "mn" | "mo", _ if text == "," or text.replace(".", "").isdecimal():
                return self._run(text)
            case "mi" | "mn" | "mo" | "mtext", _:
                return self._run(text, "text")
            case "mspace", _:
                quads = round(float(element.get("width", "0").removesuffix("em")))
                return self._run("\u2003" * quads, "text") if quads > 0 else ""
            case "mfrac", [top, bottom]:
                bar = '<m:fPr><m:type m:val="noBar"/></m:fPr>' * element.get("linethickness", "1").startswith("0")
                return f"<m:f>{bar}{self._part('num', top)}{self._part('den', bottom)}</m:f>"
            case "msqrt", inside:
                return f'<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>{self._part("e", *inside)}</m:rad>'
            case "mroot", [inside, degree]:
                return f"<m:rad>{self._part('deg', degree)}{self._part('e', inside)}</m:rad>"
            case "mover", [base, mark] if mark.text in _ACCENTS:
                return (
                    f'<m:acc><m:accPr><m:chr m:val="{_ACCENTS[mark.text]}"/></m:accPr>{self._part("e", base)}</m:acc>'
                )
            case ("mover", [base, Element(text="\u0332")]) | ("menclose", [base]):
                return f'<m:bar><m:barPr><m:pos m:val="top"/></m:barPr>{self._part("e", base)}</m:bar>'
            case "msup", [base, primes] if not _text(primes).strip("′″‴"):  # the sign is raised already
                return self.row([base]) + self._run(_text(primes), "text")
            case tag, [base, *_] if tag in _SCRIPTS:
                return self._scripted(element, self.row([base]))
            case "mtable", rows:
                return self._matrix(rows)
        raise refusal("printing.formula", formula=text, element=element.tag)

    def _part(self, tag: str, *elements: Element) -> str:
        return f"<m:{tag}>{self.row(elements)}</m:{tag}>"

    def _scripted(self, element: Element, base: str) -> str:
        places = _SCRIPTS[element.tag]
        if element.tag in ("munder", "mover"):
            tag, places = "limLow" if element.tag == "munder" else "limUpp", ("lim",)
        else:
            tag = "s" + "".join(map(str.title, places))
        return f"<m:{tag}><m:e>{base}</m:e>{''.join(map(self._part, places, element[1:]))}</m:{tag}>"

    def _sum(self, sign: str, element: Element) -> str:
        limits = dict(zip(_SCRIPTS.get(element.tag, ()), element[1:], strict=True))
        hidden = "".join(f'<m:{place}Hide m:val="1"/>' for place in ("sub", "sup") if place not in limits)
        written = (self._part(place, limits[place]) if place in limits else f"<m:{place}/>" for place in ("sub", "sup"))
        return f'<m:naryPr><m:chr m:val="{sign}"/><m:limLoc m:val="undOvr"/>{hidden}</m:naryPr>{"".join(written)}'

    def _matrix(self, rows: list[Element]) -> str:
        count = max(map(len, rows))
        columns = f'<m:mcs><m:mc><m:mcPr><m:count m:val="{count}"/><m:mcJc m:val="left"/></m:mcPr></m:mc></m:mcs>'
        cells = ("".join(self._part("e", *row[k : k + 1]) for k in range(count)) for row in rows)
        return f"<m:m><m:mPr>{columns}</m:mPr>{''.join(f'<m:mr>{line}</m:mr>' for line in cells)}</m:m>"

    def _run(self, text: str, style: Literal["upright", "italic", "text"] = "upright") -> str:
        """LibreOffice reads any run but text as its own formula language, in which # and % are commands."""
        kind = {"upright": '<m:rPr><m:sty m:val="p"/></m:rPr>', "italic": "", "text": "<m:rPr><m:nor/></m:rPr>"}[style]
        return f'<m:r>{kind}{self._look}<m:t xml:space="preserve">{escape(text, quote=False)}</m:t></m:r>'

"""A picture as one group of Word's shapes, in line with the text."""

from collections.abc import Iterator
from html import escape

from tutor.document.pictures.shapes import Label, Picture
from tutor.writers.office.drawing import EMU, LINE, OfficeFigure, figures

_GROUP = "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup"
_SIDES = {"start": "left", "middle": "center", "end": "right"}
_TEXT_AREA = 'wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"'


def inline_picture(picture: Picture, scale: float, ids: Iterator[int]) -> str:
    id, size = next(ids), f'cx="{round(picture.width * scale * EMU)}" cy="{round(picture.height * scale * EMU)}"'
    place = f'<a:xfrm><a:off x="0" y="0"/><a:ext {size}/><a:chOff x="0" y="0"/><a:chExt {size}/></a:xfrm>'
    shapes = "".join(_shape(figure, scale) for figure in figures(picture, scale, ids))
    return (
        f'<w:r><mc:AlternateContent><mc:Choice Requires="wpg"><w:drawing><wp:inline><wp:extent {size}/>'
        f'<wp:docPr id="{id}" name="Picture {id}" descr="{escape(picture.description)}"/>'
        f'<a:graphic><a:graphicData uri="{_GROUP}"><wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr>{place}</wpg:grpSpPr>'
        f"{shapes}</wpg:wgp></a:graphicData></a:graphic></wp:inline></w:drawing></mc:Choice></mc:AlternateContent></w:r>"
    )


def _shape(figure: OfficeFigure, scale: float) -> str:
    kind = "<wps:cNvSpPr/>" if figure.ties is None else f"<wps:cNvCnPr>{figure.ties}</wps:cNvCnPr>"
    lines = "".join(_line(label, scale) for label in figure.labels)
    return (
        f'<wps:wsp><wps:cNvPr id="{figure.id}" name="{escape(figure.name)}"/>{kind}'
        f"<wps:spPr>{figure.outline}</wps:spPr>"
        f"{lines and f'<wps:txbx><w:txbxContent>{lines}</w:txbxContent></wps:txbx>'}"
        f"<wps:bodyPr {_TEXT_AREA}><a:noAutofit/></wps:bodyPr></wps:wsp>"
    )


def _line(label: Label, scale: float) -> str:
    layout = f'<w:spacing w:after="0" w:line="{int((LINE - 1) * scale * 20)}" w:lineRule="exact"/>'
    look = "<w:b/>" * label.bold + "<w:i/>" * label.italic
    look += f'<w:color w:val="{label.colour[1:].upper()}"/><w:sz w:val="{int(2 * label.size * scale)}"/>'
    return (
        f'<w:p><w:pPr><w:pStyle w:val="PictureText"/>{layout}<w:jc w:val="{_SIDES[label.anchor]}"/></w:pPr>'
        f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{escape(label.text, quote=False)}</w:t></w:r></w:p>'
    )

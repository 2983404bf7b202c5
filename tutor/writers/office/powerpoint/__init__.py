"""PowerPoint. Text is in placeholders, in the theme's fonts and colours, so pasted slides take her theme."""

from collections.abc import Iterator

from markupsafe import Markup

from tutor.document.document import Document
from tutor.writers.batch import Batch
from tutor.writers.deck.dealing import slides_of
from tutor.writers.office.package import Package
from tutor.writers.office.powerpoint.shapes import Shapes
from tutor.writers.printing.fonts import first_face
from tutor.writers.printing.html_lines import without_html

_MAIN, _MASTER = "ppt/presentation.xml", "ppt/slideMasters/slideMaster1.xml"
_NOTES_MASTER = "ppt/notesMasters/notesMaster1.xml"
_LAYOUTS = {kind: f"ppt/slideLayouts/slideLayout{n}.xml" for n, kind in enumerate(("title", "obj", "titleOnly"), 1)}
"""By ECMA-376's names for a cover, a title over content, and a title alone. Pasting matches layouts by these."""


def write(batch: Batch) -> Iterator[bytes]:
    face = first_face(batch.font)
    return (_file(deck, face.family if face else None) for deck in batch.documents)


def _file(deck: Document, font: str | None) -> bytes:
    package, lang = Package(_MAIN, deck.title), "zh-CN" if deck.language.startswith("zh") else deck.language
    parts = deck.templates.markup_macros("slides/powerpoint.xml.j2")

    def add(path: str, kind: str, xml: str, **links: str) -> None:
        package.add(path, f"presentationml.{kind}", xml)
        for relation, target in links.items():
            package.link(path, relation, target)

    layouts = [package.link(_MASTER, "slideLayout", path) for path in _LAYOUTS.values()]
    for kind, path in _LAYOUTS.items():
        add(path, "slideLayout", parts.layout(kind), slideMaster=_MASTER)
    add(_MASTER, "slideMaster", parts.master(layouts), theme="ppt/theme/theme1.xml")
    add(_NOTES_MASTER, "notesMaster", parts.notes_master(), theme="ppt/theme/theme2.xml")
    for number in 1, 2:
        package.add(f"ppt/theme/theme{number}.xml", "theme", deck.templates.markup("print/theme.xml.j2", font=font))

    master, slides = package.link(_MAIN, "slideMaster", _MASTER), []
    for number, slide in enumerate(slides_of(deck, without_html(deck.blocks)), 1):
        path, notes = f"ppt/slides/slide{number}.xml", f"ppt/notesSlides/notesSlide{number}.xml"
        shapes = Shapes(slide, lang)
        xml = parts.slide(Markup(shapes.all()), number, not slide.is_cover)
        layout = "title" if slide.is_cover else "obj" if shapes.has_body else "titleOnly"
        add(path, "slide", xml, slideLayout=_LAYOUTS[layout], notesSlide=notes)
        add(notes, "notesSlide", parts.notes(slide.notes, lang), notesMaster=_NOTES_MASTER, slide=path)
        slides.append(package.link(_MAIN, "slide", path))
    for kind, xml in parts.settings.items():
        add(f"ppt/{kind}.xml", kind, xml)
        package.link(_MAIN, kind, f"ppt/{kind}.xml")
    main = parts.presentation(master, package.link(_MAIN, "notesMaster", _NOTES_MASTER), slides)
    add(_MAIN, "presentation.main", main, theme="ppt/theme/theme1.xml")
    return package.file()

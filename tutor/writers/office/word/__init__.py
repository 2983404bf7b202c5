"""Word, written by pandoc. Its looks come from a reference document, whose parts are in print/word/."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from tutor.document.blocks import RunningHead
from tutor.messages import refusal
from tutor.writers.batch import Batch
from tutor.writers.office.word.body import Body
from tutor.writers.office.word.sections import with_sections
from tutor.writers.pdf import DATE, MOST_THREADS, Typesetter
from tutor.writers.printing.layout import for_print, in_sequence

_PARTS = {
    "word/_rels/document.xml.rels": "document-links",
    "word/document.xml": "document",
    "word/footer1.xml": "footer",
    "word/styles.xml": "styles",
}


def write(batch: Batch) -> list[bytes]:
    files, templates, font = batch.files(for_print), batch.documents[0].templates, batch.font
    lang = batch.documents[0].language
    with TemporaryDirectory() as folder, ThreadPoolExecutor(MOST_THREADS) as pool:
        typesetter = Typesetter(templates, font, folder)
        with ZipFile(Path(folder, "reference.docx"), "w") as archive:
            for path, name in _PARTS.items():
                part = templates.markup(f"print/word/{name}.xml.j2", lang=lang, font=[*typesetter.families, None][0])
                archive.writestr(ZipInfo(path), str(part))  # undated, as pandoc copies the footer with its date
        empty = json.loads(_pandoc(folder, ["--from=markdown", "--to=json"], ""))  # has the version of pandoc's format
        body = Body(partial(typesetter.png, lang=lang))
        contents = list(map(in_sequence, files))
        sources = (json.dumps(empty | {"blocks": body.blocks(blocks)}) for blocks in contents)
        arguments = ["--from=json", "--to=docx", "--output=-", "--reference-doc=reference.docx", "--fail-if-warnings"]
        lines = ([block for block in blocks if isinstance(block, RunningHead)] for blocks in contents)
        written = pool.map(partial(_pandoc, folder, arguments), sources)
        return [with_sections(docx, running, templates) for docx, running in zip(written, lines, strict=True)]


def _pandoc(folder: str, arguments: list[str], source: str) -> bytes:
    env = os.environ | {"SOURCE_DATE_EPOCH": str(DATE)}
    run = subprocess.run(["pandoc", *arguments], input=source.encode(), capture_output=True, env=env, cwd=folder)
    if run.returncode:
        raise refusal("printing.pandoc_failed", reason=" ".join(run.stderr.decode(errors="replace").split())[:300])
    return run.stdout

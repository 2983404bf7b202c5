"""Word and PowerPoint files, written as ECMA-376 describes them.

python-docx and python-pptx need lxml, which the browser page lacks, and neither writes equations.
"""

"""PDF, Word and LaTeX, all made from a document's HTML."""

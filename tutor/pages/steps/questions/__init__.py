"""The steps of a paper, its key and a practice page."""

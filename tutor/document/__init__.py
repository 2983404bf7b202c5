"""The typed document that every format is written from, with its templates, formulas and pictures."""

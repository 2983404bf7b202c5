"""The document that every format is written from: templates, wording, formulas and pictures."""

"""Formulas and numbers as they are printed."""

"""The kinds of question that need no table."""

"""The kinds of question on models beyond one tree, and on judging a tree."""

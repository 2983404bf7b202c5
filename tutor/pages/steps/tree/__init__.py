"""The steps of growing a tree and using it."""

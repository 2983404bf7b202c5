"""A user's file -> cells -> typed Dataset."""

from tutor.table.formats import read_file, read_text
from tutor.table.grid import Grid, as_typed
from tutor.table.names import find_name, split_names, suggest
from tutor.table.options import File, ReadOptions, Source
from tutor.table.read import read_cells, read_grid, read_rows, read_table
from tutor.table.roles import GUESSED_ROLES, LAST_TARGET
from tutor.table.spelling import category_key, clean, fold, narrow, quote
from tutor.table.summary import describe

__all__ = [
    "GUESSED_ROLES",
    "LAST_TARGET",
    "File",
    "Grid",
    "ReadOptions",
    "Source",
    "as_typed",
    "category_key",
    "clean",
    "describe",
    "find_name",
    "fold",
    "narrow",
    "quote",
    "read_cells",
    "read_file",
    "read_grid",
    "read_rows",
    "read_table",
    "read_text",
    "split_names",
    "suggest",
]

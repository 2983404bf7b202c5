"""One function for each step from an older version of a stored format to the next. Each takes and gives bare JSON."""

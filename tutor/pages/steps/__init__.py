"""One function for each kind of step. It decides what is said, and its template only sets that out."""

"""One view for each kind of step. A view decides what is said, and its template only sets it out."""

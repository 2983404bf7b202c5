"""The results of an exam: a page for the class, and one for each student."""

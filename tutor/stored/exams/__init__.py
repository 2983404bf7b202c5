"""The files of an exam: the teacher's own, the record, and marking that is under way."""

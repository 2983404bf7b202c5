"""A variant as its paper, its key, the students' answers and its online form."""

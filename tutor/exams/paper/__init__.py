"""What the teacher wants asked, and the paper that this makes on one table."""

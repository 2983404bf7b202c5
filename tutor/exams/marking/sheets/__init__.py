"""The tables that a teacher brings: answers, her own marks, and her class list."""

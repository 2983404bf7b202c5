"""The study site: lessons, worked pages to step through, and practice."""

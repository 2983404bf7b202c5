"""From a sheet of answers to marks."""

"""The steps of pruning."""

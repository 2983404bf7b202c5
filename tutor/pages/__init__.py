"""What is said: each solution, paper, key, report and site page, as an ordered list of steps."""

"""Fair tables like the lecturer's: drawing one, judging it, and searching for enough."""

"""Models of several trees."""

"""The steps of a model of several trees."""

"""A trip's plan, in words."""

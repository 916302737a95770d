"""The Tour in words, for its screens and for plain mode."""

"""Results, reviews and records, in words and tables."""

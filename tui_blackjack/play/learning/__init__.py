"""Learning a table, and asking about a hand."""

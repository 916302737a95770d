"""Before sitting down: building a table, and planning a trip."""

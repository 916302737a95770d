"""Home, and choosing, building and planning for a table."""

"""Drawing the table: what is on it, where that goes, and how it moves."""

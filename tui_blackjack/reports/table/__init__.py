"""What is said at a table, in a rehearsal, and of the daily deal."""

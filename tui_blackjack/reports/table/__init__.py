"""The text shown at a table, in a rehearsal, and for the daily deal."""

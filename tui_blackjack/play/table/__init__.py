"""At a table: a sitting, a rehearsal, and the daily deal."""

"""Play at a table: an ordinary session, a rehearsal, and the daily deal."""

"""The SQLite file. It knows plain records, and not the code that made them."""

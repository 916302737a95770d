"""The saved game, in one SQLite file. It handles plain records, not the code that made them."""

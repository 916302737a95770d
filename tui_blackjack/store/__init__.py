"""What is saved for a player: one SQLite file, and a file of settings."""

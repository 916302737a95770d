"""The files that a player may write: tables and settings, and the folders that hold them."""

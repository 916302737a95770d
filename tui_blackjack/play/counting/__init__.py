"""A player who counts cards."""

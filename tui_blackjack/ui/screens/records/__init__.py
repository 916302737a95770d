"""Looking back: the history, reviews and stats."""

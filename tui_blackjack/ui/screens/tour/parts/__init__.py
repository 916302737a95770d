"""What the Tour draws: its cards, its map, and the panel beside its felt."""

"""What every move is worth, and what follows from that. Only `solver` imports numpy."""

"""The rules of the game. Synchronous, standard library only, no I/O."""

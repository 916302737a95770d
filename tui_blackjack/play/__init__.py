"""The game logic that front ends call: players, table sessions, learning and the Tour."""

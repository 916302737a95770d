"""The player, round saving and background work, which every game mode uses."""

"""Card counting as the player does it: their ramp, count checks, lessons and drills."""

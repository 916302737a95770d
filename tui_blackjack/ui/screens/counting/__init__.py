"""The card counting screens: setting up, lessons and drills."""

"""Wording that the screens, plain mode and the commands share. Plain strings only."""

"""Building a custom table, and planning a casino trip."""

"""Every speed and memory figure in the docs. Unix only."""

"""Rich renderables that the screens and the commands share. Styles go by name."""

"""Charts, results and reviews, for the screens and the commands alike. Styles go by name."""

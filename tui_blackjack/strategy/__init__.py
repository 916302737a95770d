"""What follows from the values: advice, charts and simulation."""

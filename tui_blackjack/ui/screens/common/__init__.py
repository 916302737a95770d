"""What screens are built on, and those that stand between others."""

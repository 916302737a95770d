"""The screens, by area."""

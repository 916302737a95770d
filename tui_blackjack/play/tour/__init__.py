"""The Tour. docs/architecture.md says how its parts fit."""

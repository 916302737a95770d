"""The Tour, a run of stops with tolls to pay. docs/architecture.md says how its parts fit."""

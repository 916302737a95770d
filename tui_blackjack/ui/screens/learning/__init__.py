"""Lessons, drills, the chart and hints."""

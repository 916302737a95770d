"""The course, the chart and hints, in words and tables."""

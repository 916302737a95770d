"""The guided game, the course, drills and the exam."""

"""A player, a sitting, a drill and a review: all that a front end talks to."""

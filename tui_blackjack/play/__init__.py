"""A player, a sitting, a learner and the rest: all that a front end talks to."""

"""Reviews of past play, personal records and milestones."""

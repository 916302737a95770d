"""Looking back: reviews, records and milestones."""

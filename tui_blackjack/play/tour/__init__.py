"""The Tour: a run of eight stops, with favours that bend the rules."""

"""Card counting: systems, ramps, and the indices and edges that the solver gives for them."""

"""Other people's solvers, as engines."""

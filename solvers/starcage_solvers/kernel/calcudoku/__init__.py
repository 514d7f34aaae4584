"""The Calcudoku search, and the two steps of its generator."""

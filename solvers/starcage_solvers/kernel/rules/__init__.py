"""General rules, for any kind of puzzle."""

"""Making puzzles, and auditing a collection of them."""

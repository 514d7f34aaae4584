"""A search as a tree: its nodes, what they say in words, and the page that shows them."""

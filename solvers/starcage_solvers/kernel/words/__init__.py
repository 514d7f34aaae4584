"""The square-words search."""

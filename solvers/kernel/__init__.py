"""The compiled inner search loops. Without a compiler this package is empty."""

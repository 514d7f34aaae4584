"""The sweep that counts by merging."""

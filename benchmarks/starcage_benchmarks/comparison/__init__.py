"""Two result folders: whether the new one is slower, and whether its answers differ."""

"""The page: its files in `static`, and the server that answers its questions."""

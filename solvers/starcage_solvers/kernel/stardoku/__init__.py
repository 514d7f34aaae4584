"""The Stardoku search, and its ladder without the words."""

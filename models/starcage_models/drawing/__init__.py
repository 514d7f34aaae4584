"""Puzzles as *figures*, which are made of shapes, and as *sketches*, made of characters."""

"""Square words: letters stand for distinct digits, and every word is a square."""

"""Calcudoku: a Latin square whose cages each meet an arithmetic clue."""

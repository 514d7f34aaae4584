"""Puzzles for other people's solvers and proof checkers."""

"""The engines, which list solutions, and what turns those into a verdict."""

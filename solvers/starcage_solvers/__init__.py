"""How answers are found: engines, counting, human steps and generators. Private."""

"""What every search offers to Python."""

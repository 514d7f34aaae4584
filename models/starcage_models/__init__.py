"""What each puzzle is: its type, rule check, CP-SAT models and formats. Private."""

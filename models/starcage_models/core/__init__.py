"""What all kinds of puzzle share."""

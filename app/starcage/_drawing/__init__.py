"""Drawing puzzles: in a terminal, as SVG, and for print."""

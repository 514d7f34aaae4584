"""From timed runs to a table, plots and a page."""

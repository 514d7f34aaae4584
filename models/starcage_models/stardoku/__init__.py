"""Stardoku: s stars in each row, column and region, none touching."""

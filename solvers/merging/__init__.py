"""Counting without listing: fill the board in order, and merge partial fillings that end alike.

A *rule* reads the values of some cells, and remembers as little as it can: a column, how many stars
it has. A *state* is what all rules remember. A *step* fills a few more cells, and a *move* is one
way to do that. A *sweep* takes every step, and keeps for each state the number of ways to reach it.
"""

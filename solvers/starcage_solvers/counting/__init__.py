"""Counting without listing: dynamic programming over a frontier.

The board is filled in order, and partial fillings that end alike are merged. A *constraint* is an
automaton that reads some cells, and remembers as little as it can: a column, how many stars it has.
A *state* is what all of them remember. A *stage* fills a few more cells, and a *move* is one way to
do that. A *sweep* takes every stage, and keeps for each state the number of ways to reach it.
A *pilot* is a sweep with few states, which tells how a whole one would go.
"""

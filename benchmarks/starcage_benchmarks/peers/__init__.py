"""Other people's solvers, as engines. Each solves, forbids the solution, and solves again.

Most can't be interrupted, and cutting a search into slices would slow it. So the time limit is left
to the harness, which ends the process.
"""

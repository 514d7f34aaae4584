"""Benchmarks, for `starcage.bench` and the command `bench`."""

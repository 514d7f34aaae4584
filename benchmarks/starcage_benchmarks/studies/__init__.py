"""Measurements that `starcage bench` does not make. Each runs with `python -m`."""

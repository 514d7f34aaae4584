"""Measurements that `starcage bench` does not make. They are not installed.

Run one from the root of a checkout, as `python -m benchmarks.studies.NAME --help`.
"""

"""Measurements of speed. Run a module with `python -m benchmarks.NAME`."""

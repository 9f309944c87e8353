"""Measurements of speed. Run a module with `python -m benchmarks.NAME`."""

from companion.cli.main import keep_math_on_one_thread

keep_math_on_one_thread()  # As the command does, but a benchmark loads NumPy before it calls the command.

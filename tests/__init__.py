"""Run with `python -m pytest`. The timings in benchmarks/ are separate."""

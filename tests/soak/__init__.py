"""Long runs. The test suite has quick versions; `python -m tests.soak` has the full ones."""

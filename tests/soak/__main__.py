"""python -m tests.soak: the full-length runs, on Linux. It takes several minutes."""

import subprocess
import sys

from .runs import STATES, churn, monkey

growth_mb, handles = churn(warm_up=100_000, frames=1_000_000)
print(f"A million frames of churn: memory grew by {growth_mb:.1f} MB, handles by {handles}", flush=True)
assert growth_mb < 5
assert handles <= 0
for name in STATES:
    played, replayed = monkey(name, 100_000)
    print(f"Random input into {name}: {played:,} ticks played, {replayed:,} replayed alike", flush=True)
    assert played == replayed
subprocess.run([sys.executable, "-m", "tests.soak.api_machine", "500"], check=True)

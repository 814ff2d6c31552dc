"""Pools rounds of hyperfine's results, and holds each median against the first."""

import json
import statistics
import sys
from pathlib import Path

times: dict[str, list[float]] = {}
for name in sys.argv[1:]:
    for result in json.loads(Path(name).read_text())["results"]:
        times.setdefault(result["command"], []).extend(result["times"])

first = statistics.median(next(iter(times.values())))
for command, runs in times.items():
    median = statistics.median(runs)
    print(f"  {command}: {median * 1000:.2f} ms, {median / first:.2f} times ({len(runs)} runs)")

"""Usage: resources.py RUNS PRELOAD COMMAND...

The medians of a command's CPU time and peak memory, alone and under a preload.
The two take turns, after one run each to warm the caches.
"""

import os
import statistics
import sys

runs, preload, *command = sys.argv[1:]
sides = {"without": os.environ, "with Syclect": os.environ | {"LD_PRELOAD": preload}}
samples: dict[str, list[tuple[float, float]]] = {name: [] for name in sides}
for _ in range(int(runs) + 1):
    for name, environment in sides.items():
        _, status, usage = os.wait4(os.posix_spawn(command[0], command, environment), 0)
        if status != 0:
            sys.exit(f"the command failed {name}")
        samples[name].append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))

medians = {
    name: [statistics.median(column) for column in zip(*taken[1:], strict=True)]
    for name, taken in samples.items()
}
first_cpu, first_peak = medians["without"]
for name, (cpu, peak) in medians.items():
    print(
        f"  {name}: {cpu * 1000:.0f} ms of CPU time ({cpu / first_cpu - 1:+.1%}), "
        f"{peak:.1f} MiB at the peak ({peak - first_peak:+.1f})"
    )

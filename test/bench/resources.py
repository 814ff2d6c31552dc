"""Usage: resources.py PAIRS PRELOAD COMMAND...

What a preload adds to a command's CPU time and peak memory. The machine's speed
drifts, so the two sides run in pairs, each going first in turn, and the result
is the median over the pairs.
"""

import os
import statistics
import sys

pairs, preload, *command = sys.argv[1:]
sides = [dict(os.environ), os.environ | {"LD_PRELOAD": preload}]


def measure(side: int) -> tuple[float, float]:
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, sides[side]), 0)
    if status != 0:
        sys.exit("the command failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


# The first pair warms the caches.
runs = [
    {side: measure(side) for side in (pair % 2, 1 - pair % 2)} for pair in range(int(pairs) + 1)
][1:]
cpu = statistics.median(run[0][0] for run in runs)
peak = statistics.median(run[0][1] for run in runs)
more_cpu = sorted(run[1][0] / run[0][0] - 1 for run in runs)
more_peak = statistics.median(run[1][1] - run[0][1] for run in runs)
# The median lies between these two with a confidence of 95%.
edge = max(int(len(runs) / 2 - len(runs) ** 0.5), 0)
print(f"  without: {cpu * 1000:.0f} ms of CPU time, {peak:.1f} MiB at the peak")
print(
    f"  with Syclect: {statistics.median(more_cpu):+.1%} "
    f"({more_cpu[edge]:+.1%} to {more_cpu[-1 - edge]:+.1%}), {more_peak:+.1f} MiB"
)

"""usage: throughput.py SYCLECT ROUNDS LABEL...

Holds the speeds that Syclect measures against clpeak's, on the one OpenCL device that is
visible. Each label must name that device. XDG_CACHE_HOME must be a scratch folder.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

SECTIONS = {
    "Single-precision": "fp32_throughput",
    "Double-precision": "fp64_throughput",
    "Global memory": "memory_bandwidth",
}
CACHE = Path(os.environ["XDG_CACHE_HOME"])
Run = dict[str, float]


def run_clpeak() -> Run:
    """Its best figures. It also times half precision unasked, which is not charged to it."""
    command = ["clpeak", "--global-bandwidth", "--compute-sp", "--compute-dp"]
    run = {"seconds": 0.0}
    heading = ""
    last = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as clpeak:
        for line in map(bytes.decode, clpeak.stdout):
            now = time.monotonic()
            if not heading.startswith("Half"):
                run["seconds"] += now - last
            last = now
            if ":" not in line:
                heading = line.strip()
            for start, name in SECTIONS.items():
                if heading.startswith(start) and ":" in line:
                    run[name] = max(run.get(name, 0), float(line.split(":")[1]))
    if clpeak.returncode or len(run) <= len(SECTIONS):
        sys.exit("clpeak did not give all three figures")
    run["seconds"] += time.monotonic() - last
    return run


def run_syclect(syclect: str, label: str) -> Run:
    """The whole command, with everything but the speeds in its cache."""
    shutil.rmtree(CACHE / "syclect/speeds", ignore_errors=True)
    start = time.monotonic()
    output = subprocess.check_output([syclect, "probe", label, "--json"])
    run = {"seconds": time.monotonic() - start}
    readings = json.loads(output)["devices"][0]["readings"]
    for name in SECTIONS.values():
        if readings[name]["value"] is None:
            sys.exit(f"{label} has no {name}: {readings[name]['note']}")
        run[name] = readings[name]["value"] / 1e9
    return run


def forget_compiled_kernels() -> None:
    for folder in CACHE.iterdir():
        if folder.name != "syclect":
            shutil.rmtree(folder)


def summary(figures: list[float]) -> str:
    return f"{statistics.median(figures):.1f} G/s ({min(figures):.1f} to {max(figures):.1f})"


def report(label: str, ours: list[Run], theirs: list[Run]) -> None:
    """Medians over the runs. A run of clpeak counts with its best vector width."""
    for name in SECTIONS.values():
        mine, other = ([run[name] for run in runs] for runs in (ours, theirs))
        ratio = statistics.median(mine) / statistics.median(other)
        print(f"  {label} {name}: {summary(mine)} against {summary(other)}, {ratio:.2f} times")
    for first, state in enumerate(["cold", "warm"]):
        short, long = (
            statistics.median(run["seconds"] for run in runs[first::2]) for runs in (ours, theirs)
        )
        print(
            f"  {label} time, the driver's kernel cache {state}: {short:.2f} s"
            f" against {long:.2f} s, {short / long:.3f} times"
        )


def main() -> None:
    syclect, rounds, *labels = sys.argv[1:]
    for label in labels:
        run_syclect(syclect, label)
    theirs: list[Run] = []
    ours: dict[str, list[Run]] = {label: [] for label in labels}
    for _ in range(int(rounds)):
        forget_compiled_kernels()
        theirs += [run_clpeak(), run_clpeak()]
        for label in labels:
            forget_compiled_kernels()
            ours[label] += [run_syclect(syclect, label), run_syclect(syclect, label)]
    for label in labels:
        report(label, ours[label], theirs)


main()

"""Runs one machine's selector cases inside a real DPC++ program."""

import json
import os
import subprocess
import sys
from pathlib import Path

machine, program = sys.argv[1:]


def type_of(name):
    return {"CPU": "cpu", "ACC": "fpga"}.get(name[:3], "gpu")


def line(heading, names):
    return "".join([heading, ":", *(" " + name for name in names), ";"])


cases = map(json.loads, Path(__file__).with_name("cases.jsonl").read_text().splitlines())
passed = failed = 0
for case in (case for case in cases if case["machine"] == machine):
    env = dict(os.environ)
    if case["selector"] is not None:
        env["ONEAPI_DEVICE_SELECTOR"] = case["selector"]
    run = subprocess.run(
        ["syclect", "run", "--", program], env=env, capture_output=True, text=True, check=False
    )
    refused = case["expected"] == "error"
    names = [] if refused else case["expected"]
    wanted = [line("all", names)]
    wanted += [line(t, [n for n in names if type_of(n) == t]) for t in ("gpu", "cpu", "fpga")]
    if (
        run.returncode == 0
        and run.stdout.splitlines() == [*wanted, "stable"]
        and ("is refused" in run.stderr) == refused
        and ("no device is left" in run.stderr) == (not names and not refused)
    ):
        passed += 1
    else:
        failed += 1
        print(f"{case}\n{run.stdout}{run.stderr}")
print(f"{passed} cases passed, {failed} failed")
sys.exit(1 if failed or not passed else 0)

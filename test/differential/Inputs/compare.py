"""Runs one program alone and under Syclect, on the machine of the environment.

With no wish set it must see the same devices in the same order, whatever
surrounds it and whatever goes wrong in the scan. With a wish it must see and
take what `syclect explain` names.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile

parser = argparse.ArgumentParser()
parser.add_argument("--explain", help="the program that explain is asked about")
parser.add_argument("--faults", required=True, help="the path of libfaults.so")
parser.add_argument("--proxy", required=True, help="LD_PRELOAD for TBB's malloc proxy")
parser.add_argument("--surroundings", action="store_true")
parser.add_argument("--seeds", type=int, default=0)
parser.add_argument("--wish", action="append", default=[], help="NAME=VALUE ...")
parser.add_argument("--ranks", type=int, default=0)
parser.add_argument("program", nargs="+")
options = parser.parse_args()
failures = []


def run(command, variables, limits=()):
    def limit():
        for which, amount in limits:
            resource.setrlimit(which, (amount, amount))

    environment = {
        name: value for name, value in (os.environ | variables).items() if value is not None
    }
    return subprocess.run(
        command, env=environment, preexec_fn=limit, capture_output=True, text=True
    )


def under_syclect(variables, limits=()):
    return run(["syclect", "run", "--", *options.program], variables, limits)


def new_cache():
    return {"XDG_CACHE_HOME": tempfile.mkdtemp(dir=os.environ["XDG_CACHE_HOME"])}


def by_backend(output):
    """The order of the back ends is the runtime's, and differs by release."""
    return sorted(output.splitlines(), key=lambda line: line.split()[:2])


def expect(case, wanted, result, view=str):
    if result.returncode != 0 or view(result.stdout) != view(wanted):
        failures.append(
            f"{case}: expected\n{wanted}but got status {result.returncode} and\n"
            f"{result.stdout}{result.stderr}"
        )


def is_as_alone(variables, limits=()):
    """On a cold cache and on a warm one."""
    alone = run(options.program, variables, limits)
    assert "takes" in alone.stdout, f"no device without Syclect: {variables} {alone}"
    variables = new_cache() | variables
    for _ in range(2):
        result = under_syclect(variables, limits)
        expect(f"{variables} {limits}", alone.stdout, result)
        if "syclect:" in result.stderr:
            failures.append(f"{variables}: not silent:\n{result.stderr}")
    return alone.stdout


def is_as_explained(variables):
    program = options.explain or options.program[0]
    plan = json.loads(run(["syclect", "explain", "--json", program], variables).stdout)
    kept = {each["label"]: each["name"] for each in plan["devices"] if each["kept"]}
    lines = [f"sees {label.split(':')[0]} {name}" for label, name in kept.items()]
    if kept:
        # For a program that lists devices, explain names none that it takes.
        order = {"gpu": 0, "cpu": 1}
        taken = (
            plan["likely_device"]
            or min(
                (each for each in plan["devices"] if each["kept"]),
                key=lambda each: order.get(each["type"], 2),
            )["label"]
        )
        lines.append(f"takes {taken.split(':')[0]} {kept[taken]}")
    wanted = "".join(line + "\n" for line in lines)
    expect(variables, wanted, under_syclect(variables), by_backend)
    return wanted


def survives_faults(seed, alone, wishes):
    for faults in (
        {"FAULT_SEED": str(seed), "LD_PRELOAD": options.faults},
        {"MOCK_ICD_SEED": str(seed)},
    ):
        variables = faults | new_cache()
        expect(variables, alone, under_syclect(variables))
        if not wishes:
            continue
        # A wish may go unmet, but not in silence, and costs no device that meets it.
        wish, wanted = wishes[seed % len(wishes)]
        result = under_syclect(variables | wish)
        unknown_is_kept = "ONEAPI_DEVICE_SELECTOR" not in wish and all(
            line in result.stdout for line in wanted.splitlines() if "sees" in line
        )
        if result.returncode or not (unknown_is_kept or "syclect:" in result.stderr):
            # Or the runtime was left to apply the selector, and did as it does alone.
            own = run(options.program, wish).stdout
            was_left = "ONEAPI_DEVICE_SELECTOR" in wish and result.stdout == own
            expect(variables | wish, own if was_left else wanted, result, by_backend)


os.makedirs(os.environ["XDG_CACHE_HOME"], exist_ok=True)
alone = is_as_alone({})
if options.surroundings:
    for preload in ("libjemalloc.so.2", "libtcmalloc.so.4", options.proxy):
        is_as_alone({"LD_PRELOAD": preload})
    is_as_alone({"HOME": None, "XDG_CACHE_HOME": None})
    is_as_alone({"LD_PRELOAD": options.faults, "FAULT_CALL": "mkdtemp"})
    is_as_alone({}, [(resource.RLIMIT_FSIZE, 0)])
    is_as_alone({}, [(resource.RLIMIT_AS, 64 << 30), (resource.RLIMIT_NOFILE, 64)])
    # A run that cannot load its drivers must not be remembered for one that can.
    cache = new_cache()
    under_syclect(cache, [(resource.RLIMIT_AS, 200_000 << 10)])
    expect("after ulimit -v", alone, under_syclect(cache))

wishes = []
for text in options.wish:
    wish = dict(word.split("=", 1) for word in text.split())
    wishes.append((wish, is_as_explained(wish)))
    if options.surroundings:
        for preload in ("libjemalloc.so.2", options.proxy):
            is_as_explained(wish | {"LD_PRELOAD": preload})
        is_as_explained(wish | {"LD_PRELOAD": options.faults, "FAULT_CALL": "mkdtemp"})

for rank in range(options.ranks):
    share = {
        "SYCLECT_PER_RANK": "1",
        "MPI_LOCALRANKID": str(rank),
        "MPI_LOCALNRANKS": str(options.ranks),
    }
    print(f"rank {rank}", is_as_explained(share).splitlines()[-1])

for seed in range(1, options.seeds + 1):
    survives_faults(seed, alone, wishes)

sys.exit("\n".join(failures) or None)

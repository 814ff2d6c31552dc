"""Holds `syclect inspect` against the comments in a test.

    expect.py SOURCE FILE          the kernels, adapting and host needs are
                                   exactly those that SOURCE lists
    expect.py SOURCE FILE O0 O2    and the images in those two binaries bear
                                   out the record in FILE

    // KERNEL name: fp64, fp16?, sub_group=16, work_group=2x4, atomic64@mark
    // ADAPTS: fp64
    // HOST: usm_shared_allocations

A `?` is a need that is only possible. `@mark` says that the need comes from
the line that ends in the comment `@mark`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

IN_IMAGES = {"fp64", "fp16", "atomic64"}


def inspect(path):
    return json.loads(subprocess.check_output(["syclect", "inspect", "--json", path]))


def spell(need, marks):
    amount = "x".join(map(str, need.get("shape", []))) or need.get("amount")
    return (
        need["feature"]
        + (f"={amount}" if amount else "")
        + ("" if need["certain"] else "?")
        + marks.get((need["location"] or {}).get("line"), "")
    )


def words(text):
    return sorted(text.replace(",", " ").split())


def differences(source, found):
    marks = {
        number: match[1]
        for number, line in enumerate(source.splitlines(), 1)
        if (match := re.search(r"// (@\w+)$", line))
    }
    wanted = [
        f"{name}: {words(needs)}"
        for name, needs in re.findall(r"// KERNEL (.+?):( .*|)$", source, re.M)
    ]
    wanted += re.findall(r"// ((?:ADAPTS|HOST): \S+)", source)
    actual = [
        f"{kernel['name']}: {sorted(spell(n, marks) for n in kernel['needs'])}"
        for kernel in found["kernels"]
    ]
    actual += [f"ADAPTS: {feature}" for feature in found["adapts_to"]]
    actual += [f"HOST: {spell(need, marks)}" for need in found["host_needs"]]
    for line in sorted({*wanted, *actual}):
        if wanted.count(line) != actual.count(line):
            yield f"{line}: {wanted.count(line)} expected, {actual.count(line)} found"


def features(found, certain_only=False):
    result = {}
    for kernel in found["kernels"]:
        result.setdefault(kernel["name"], set()).update(
            need["feature"]
            for need in kernel["needs"]
            if need["feature"] in IN_IMAGES and (need["certain"] or not certain_only)
        )
    return result


def contradictions(found, unoptimised, optimised):
    """The first binary holds only images, the second the record too."""
    at_most, at_least = features(found), features(found, certain_only=True)
    plain = {name.split("::")[-1]: f for name, f in features(unoptimised).items()}
    shared = plain.keys() & at_most.keys()
    if len(shared) < len(at_most) * 0.9:
        yield f"only {len(shared)} kernels of the record are in the -O0 images"
    for name in shared:
        if extra := plain[name] - at_most[name]:
            yield f"{name}: the record lacks {extra}, which -O0 needs"
    for name, kept in features(optimised).items():
        if name not in at_least:
            yield f"{name}: no kernel of the record has this entry's symbol"
        elif gone := at_least[name] - kept:
            yield f"{name}: {gone} is certain, but -O2 does without"


source, found, *images = Path(sys.argv[1]).read_text(), *map(inspect, sys.argv[2:])
faults = [*differences(source, found), *(contradictions(found, *images) if images else [])]
sys.exit("\n".join(faults) or None)

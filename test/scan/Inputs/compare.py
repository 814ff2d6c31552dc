"""Fails unless `syclect ls` and sycl-ls agree on the given number of devices."""

import json
import os
import subprocess
import sys


def output(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


theirs = output("sycl-ls").splitlines()
devices = json.loads(output("syclect", "ls", "--json"))["devices"]
ours = [device for device in devices if not device["unlisted"]]
assert len(ours) == len(theirs) == int(sys.argv[1]), (len(ours), theirs)
for device, line in zip(ours, theirs, strict=True):
    # sycl-ls prints no numbers when a variable filters its list.
    label = "" if "SYCL_DEVICE_ALLOWLIST" in os.environ else f"[{device['label']}]"
    start = "[{backend}:{type}]{} {platform_name}, {name} ".format(label, **device)
    assert line.startswith(start), (start, line)
    assert line.endswith("[{driver_version}]".format(**device)), line

"""Runs each argument as a statement, and prints what it raises."""

import os  # noqa: F401
import sys


def names():
    import dpctl

    print("sees", *[device.name for device in dpctl.get_devices()])


sys.stdout.reconfigure(line_buffering=True)
for step in sys.argv[1:]:
    try:
        exec(step)
    except Exception as failure:
        print(f"{type(failure).__name__}: {failure}")

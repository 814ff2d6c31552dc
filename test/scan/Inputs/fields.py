"""Prints members of each device in the JSON of `syclect ls` on stdin."""

import json
import sys


def show(devices):
    for device in devices:
        members = device | device["aspects"]
        values = [json.dumps(members.get(key)).strip('"') for key in sys.argv[1:]]
        print(device["label"], *values)
        show(device["parts"])


show(json.load(sys.stdin)["devices"])
print("end")

"""Writes the headers of NVIDIA's or Clang's container, around no code.

containers.py fatbin cubin:80 ptx:90a
containers.py bundle gfx90a gfx942
"""

import struct
import sys


def fatbin(entries):
    body = b""
    for entry in entries:
        kind, chip = entry.split(":")
        flags = {"a": 1 << 20, "f": 1 << 21}.get(chip[-1], 0)
        number = int(chip.rstrip("af"))
        body += struct.pack("<HHIQ12xI8xQ16x", 1 + (kind == "cubin"), 0x101, 64, 0, number, flags)
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(body)) + body


def bundle(chips):
    names = ["host-x86_64-unknown-linux", *(f"hipv4-amdgcn-amd-amdhsa--{c}" for c in chips)]
    entries = (struct.pack("<QQQ", 0, 0, len(name)) + name.encode() for name in names)
    return b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(names)) + b"".join(entries)


sys.stdout.buffer.write({"fatbin": fatbin, "bundle": bundle}[sys.argv[1]](sys.argv[2:]))

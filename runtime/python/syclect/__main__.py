# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""python -m syclect. It becomes the native command, and leaves no trace of Python."""

import os
import signal
import sys

from ._library import COMMAND


def main() -> None:
    # At its start, Python ignores these signals and may set LC_CTYPE. A program under
    # 'syclect run' would inherit both.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    with open("/proc/self/environ", "rb") as initial:
        entries = [entry.partition(b"=") for entry in initial.read().split(b"\0")]
    variables = {name: value for name, _, value in entries if name}
    os.execve(COMMAND, ["syclect", *sys.argv[1:]], variables)


if __name__ == "__main__":
    main()

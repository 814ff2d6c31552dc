# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs the syclect command about this process.

So no report loads a driver into this process, or fixes its choice of devices.
"""

from __future__ import annotations

import dataclasses
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence

from ._library import COMMAND, Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    from _typeshed import DataclassInstance

    _Record = TypeVar("_Record", bound=DataclassInstance)


def ask(command: str, *arguments: str) -> tuple[Any, str]:
    return run([command, "--json", f"--process={os.getpid()}", *arguments])


def run(arguments: Sequence[str], *, echo: bool = False) -> tuple[Any, str]:
    """Gives the command's JSON and its messages. With echo, it shows those as they come."""
    messages = ""
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(
            [COMMAND, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as child:
            try:
                for line in child.stderr or ():
                    messages += line
                    if echo:
                        print(line, end="", file=sys.stderr)
            except BaseException:
                child.terminate()
                raise
        output.seek(0)
        report = output.read().decode(errors="replace")
    complaint = messages.replace("syclect: ", "").strip()
    if not report:
        raise Error(complaint or f"{COMMAND} ended with status {child.returncode}")
    return json.loads(report), complaint


def build(kind: type[_Record], members: dict[str, Any]) -> _Record:
    return kind(**{field.name: members[field.name] for field in dataclasses.fields(kind)})

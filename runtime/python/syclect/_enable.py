# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""syclect.enable()."""

from __future__ import annotations

import os
import sys

from ._library import TooLateError, call


def enable(
    *,
    selector: str | None = None,
    require: str | list[str] | None = None,
    prefer: str | list[str] | None = None,
    policy: str | None = None,
    per_rank: bool | str | None = None,
) -> None:
    """Has this process and its workers see the devices that 'syclect run' would give them.

    Call it before the first device query. Each argument sets a variable: ONEAPI_DEVICE_SELECTOR,
    SYCLECT_REQUIRE, SYCLECT_PREFER, SYCLECT_POLICY or SYCLECT_PER_RANK. None leaves it alone, and
    "" unsets it.

    Raises ValueError for a bad argument, and TooLateError after the first query. Nothing has
    changed then.
    """
    import ctypes

    wishes = {
        "selector": selector,
        "require": _joined(require),
        "prefer": _joined(prefer),
        "policy": policy,
        "per_rank": str(int(per_rank)) if isinstance(per_rank, int) else per_rank,
    }
    words = []
    for key, value in wishes.items():
        if value is None:
            continue
        if not isinstance(value, str):
            raise TypeError(f"{key} must be a string, not {type(value).__name__}")
        if "\0" in value:
            raise ValueError(f"bad {key}: it has a null character")
        words += [key.encode(), os.fsencode(value)]

    too_late, reply = ctypes.c_bool(), ctypes.POINTER(ctypes.c_char_p)()
    arguments = (ctypes.c_char_p * (len(words) + 1))(*words)
    call("syclect_python_enable", arguments, ctypes.byref(too_late), ctypes.byref(reply))
    results: list[str] = []
    while (word := reply[len(results)]) is not None:
        results.append(os.fsdecode(word))
    if too_late:
        raise TooLateError(_advice(results, sys._getframe(1).f_globals))
    for name, value in zip(results[::2], results[1::2]):
        if value:
            os.environ[name] = value
        else:
            os.environ.pop(name, None)


def _joined(terms: str | list[str] | None) -> str | None:
    return ",".join(terms) if isinstance(terms, (list, tuple)) else terms


def _advice(libraries: list[str], callers_names: dict[str, object]) -> str:
    """Names the packages that hold those libraries, or the ones that the caller imported."""
    packages = []
    # A module is entered again when its import ends, so the outermost comes last.
    for name, module in reversed(list(sys.modules.items())):
        file = getattr(module, "__dict__", {}).get("__file__") or "\0"
        if "." not in name and any(
            path.startswith(file.removesuffix("__init__.py")) for path in libraries
        ):
            packages.append(name)
    imported = {
        each.__name__.partition(".")[0] for each in callers_names.values() if type(each) is type(os)
    }
    packages = [name for name in packages if name in imported] or packages
    imports = " and ".join(f"'import {name}'" for name in packages) or "the first device query"
    advice = f"the devices have been queried already; call syclect.enable() before {imports}"
    return advice + (", and restart the kernel" if "ipykernel" in sys.modules else "")

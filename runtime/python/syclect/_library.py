# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""The native parts, which lie beside this file."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ctypes

_PREFIX = os.path.dirname(os.path.abspath(__file__))
_SONAME = "libsyclect.so.0"
_INVALID_ARGUMENT = 1
COMMAND = os.path.join(_PREFIX, "bin", "syclect")


class Error(RuntimeError):
    """Syclect could not do what was asked."""

    __module__ = "syclect"


class TooLateError(Error):
    """enable() was called after the first device query."""

    __module__ = "syclect"


def _load() -> ctypes.CDLL:
    import ctypes

    try:
        # Under 'syclect run' there is one already, perhaps of another installation.
        return ctypes.CDLL(_SONAME, os.RTLD_NOLOAD)
    except OSError:
        return ctypes.CDLL(os.path.join(_PREFIX, "lib", _SONAME))


def call(function: str, *arguments: object) -> None:
    """Calls a function that returns a syclect_status, and raises its message."""
    import ctypes

    library = _load()
    status = library[function](*arguments)
    if status:
        library.syclect_error_message.restype = ctypes.c_char_p
        message = library.syclect_error_message().decode(errors="replace")
        raise ValueError(message) if status == _INVALID_ARGUMENT else Error(message)

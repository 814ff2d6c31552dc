# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Which of Syclect's devices one of dpctl's is."""

from __future__ import annotations

import ctypes
import sys
from typing import Any, Protocol

from ._library import call

# By their values in syclect_backend.
_BACKENDS = {"level_zero": 1, "opencl": 2, "cuda": 3, "hip": 4}


class SyclDevice(Protocol):
    """dpctl.SyclDevice, which need not be installed."""

    @property
    def name(self) -> str: ...
    @property
    def backend(self) -> Any: ...
    @property
    def parent_device(self) -> SyclDevice | None: ...


def label_of(device: SyclDevice) -> str:
    """A sub-device that the program made gives the device that it was cut from."""
    dpctl = sys.modules.get("dpctl")
    if dpctl is None or not isinstance(device, dpctl.SyclDevice):
        raise TypeError(
            f"expected a syclect.Device, a dpctl.SyclDevice or a label, not {type(device).__name__}"
        )
    visible = dpctl.get_devices()
    while device not in visible and device.parent_device is not None:
        device = device.parent_device
    twins = [each for each in visible if (each.backend, each.name) == (device.backend, device.name)]
    position, count = (twins.index(device), len(twins)) if device in twins else (0, 0)
    handle, label = ctypes.c_void_p(), ctypes.c_char_p()
    call(
        "syclect_identify_device",
        None,
        _BACKENDS.get(device.backend.name, 0),
        device.name.encode(),
        None,
        ctypes.c_size_t(position),
        ctypes.c_size_t(count),
        ctypes.byref(handle),
    )
    call("syclect_device_get_string", handle, b"label", ctypes.byref(label))
    return (label.value or b"").decode()

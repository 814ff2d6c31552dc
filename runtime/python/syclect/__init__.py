# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Makes a SYCL program land on a device that can run it, and says why when none can.

    import syclect
    syclect.enable(require="fp64")
    import dpnp

The import alone changes nothing.
"""

from ._enable import enable
from ._library import Error, TooLateError

# The reports need modules that take longer to import than enable() takes to run, and so does
# typing.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._devices import Claim, Device, Devices, Explanation, devices, explain
    from ._doctor import Cure, Diagnosis, Finding, Run, doctor
    from ._probe import ProbeReport, Reading, probe

__all__ = [
    "Claim",
    "Cure",
    "Device",
    "Devices",
    "Diagnosis",
    "Error",
    "Explanation",
    "Finding",
    "ProbeReport",
    "Reading",
    "Run",
    "TooLateError",
    "devices",
    "doctor",
    "enable",
    "explain",
    "probe",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        # The most used comes first, and spares its callers the import of the others.
        for module in ("._devices", "._doctor", "._probe") if name in __all__ else ():
            if found := getattr(import_module(module, __name__), name, None):
                return found
        raise AttributeError(f"module 'syclect' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""syclect.probe()."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from ._command import ask, build
from ._devices import Device, explain
from ._dpctl import SyclDevice, label_of
from ._library import Error
from ._table import Tabular, spell


@dataclass(frozen=True)
class Reading:
    value: bool | int | list[int] | None
    origin: str
    """One of "measured", "reported" (by the driver) and "unknown"."""
    contradicts_driver: bool
    note: str | None


@dataclass(frozen=True, repr=False)
class ProbeReport(Tabular):
    """What running kernels on one device showed."""

    label: str
    name: str
    readings: dict[str, Reading]
    cached: bool

    def _rows(self) -> Sequence[Sequence[str]]:
        return [("READING", "VALUE", "ORIGIN", "NOTE")] + [
            (
                name,
                spell(each.value),
                each.origin,
                "contradicts the driver: " * each.contradicts_driver + (each.note or ""),
            )
            for name, each in self.readings.items()
        ]

    def _notes(self) -> Sequence[str]:
        return [f"Probed on {self.label} ({self.name})."]


def probe(device: Device | SyclDevice | str | None = None, *, cache: bool = True) -> ProbeReport:
    """Runs kernels on a device, in child processes, to measure what its driver only claims.

    Takes a Device, a dpctl.SyclDevice or a label. Without one, it takes the default device.
    """
    if device is None:
        plan = explain()
        if plan.default is None:
            raise Error("\n".join(plan.messages) or "there is no device")
        device = plan.default
    if isinstance(device, Device):
        device = device.label
    label = device if isinstance(device, str) else label_of(device)
    options = [] if cache else ["--no-cache"]
    report, complaint = ask("probe", "--for", sys.executable, *options, "--", label)
    found = report["devices"]
    if len(found) > 1:
        raise ValueError(f"{label!r} names " + " and ".join(each["label"] for each in found))
    if not found or found[0]["failure"]:
        raise Error(complaint)
    readings = {name: build(Reading, each) for name, each in found[0]["readings"].items()}
    return ProbeReport(found[0]["label"], found[0]["name"], readings, found[0]["cached"])

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""syclect.devices() and syclect.explain()."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from ._command import ask, build
from ._table import Tabular, spell


@dataclass(frozen=True)
class Claim:
    """A process that holds, uses or awaits a device. What is not known is None."""

    pid: int | None
    user: str | None
    program: str | None
    rank: int | None
    memory: int | None = dataclasses.field(default=None, compare=False)
    """The bytes that it holds on the device."""
    age: int | None = dataclasses.field(default=None, compare=False)
    """The seconds that it has run or, in a queue, waited."""


@dataclass(frozen=True, repr=False)
class Device(Tabular):
    """One device on one back end. What its driver does not tell is None."""

    label: str
    """Selects it in ONEAPI_DEVICE_SELECTOR: "level_zero:0"."""
    name: str
    backend: str
    type: str
    vendor: str
    id: str
    """The same for one physical device on every back end."""
    architecture: str | None
    integrated: bool | None
    global_mem_size: int | None
    free_memory: int | None = dataclasses.field(compare=False)
    claims: tuple[Claim, ...] = dataclasses.field(compare=False)
    users: tuple[Claim, ...] = dataclasses.field(compare=False)
    """The processes that use it without a claim, where the driver tells them."""
    queue: tuple[Claim, ...] = dataclasses.field(compare=False)
    """The jobs that wait for it, in order."""
    aspects: dict[str, bool] = dataclasses.field(hash=False)
    filter_string: str | None
    """Selects it in dpctl and dpnp, if it is kept: "level_zero:gpu:0"."""
    kept: bool
    avoided: bool
    """It is listed, but selectors pass it over."""
    reason: str
    """Why it is hidden or avoided, or what may fail on it."""

    def _rows(self) -> Sequence[Sequence[str]]:
        return Devices([self])._rows()


class Devices(Tabular, tuple[Device, ...]):
    """A tuple of devices."""

    def _rows(self) -> Sequence[Sequence[str]]:
        rows = [
            ("LABEL", "TYPE", "NAME", "MEMORY", "FREE", "FP64", "FILTER STRING", "CLAIMED BY")
        ] + [
            (
                each.label,
                each.type,
                each.name,
                _gibibytes(each.global_mem_size),
                _gibibytes(each.free_memory),
                spell(each.aspects.get("fp64")),
                spell(each.filter_string),
                ", ".join(f"{spell(one.user)} ({spell(one.pid)})" for one in each.claims) or "-",
            )
            for each in self
        ]
        columns = [
            column
            for column in zip(*rows)
            if column[0] not in ("FREE", "CLAIMED BY") or set(column[1:]) - {"-"}
        ]
        return list(zip(*columns))

    def _notes(self) -> Sequence[str]:
        return () if self else ["No device; syclect.doctor() says why."]


def _outcome(device: Device) -> str:
    return "avoided" if device.avoided else "kept" if device.kept else "hidden"


@dataclass(frozen=True, repr=False)
class Explanation(Tabular):
    """Every device, kept or hidden, with the reason."""

    stack: str
    devices: Devices
    default: Device | None
    """The one that the default selector takes."""
    messages: tuple[str, ...]
    """What each preference did, and all that the runtime would say."""

    def _rows(self) -> Sequence[Sequence[str]]:
        return [("LABEL", "TYPE", "NAME", "PLAN", "WHY")] + [
            (each.label, each.type, each.name, _outcome(each), each.reason) for each in self.devices
        ]

    def _notes(self) -> Sequence[str]:
        taken = f"{self.default.label} ({self.default.name})" if self.default else "no device"
        return [f"Through {self.stack}, the default is {taken}.", *self.messages]


def devices() -> Devices:
    """The devices that this process sees under Syclect, in its order."""
    return Devices(each for each in explain().devices if each.kept)


def explain() -> Explanation:
    """Which devices this process sees under Syclect, and why."""
    report, _ = ask("explain", sys.executable)
    for each in report["devices"]:
        for key in ("claims", "users", "queue"):
            each[key] = tuple(build(Claim, one) for one in each[key])
    found = Devices(build(Device, each) for each in report["devices"])
    default = next((each for each in found if each.label == report["default_device"]), None)
    effects = [f"{each['term']} {each['effect']}" for each in report["preferences"]]
    messages = (*effects, *report["notes"], *report["messages"])
    return Explanation(report["stack"], found, default, messages)


def _gibibytes(size: int | None) -> str:
    return "-" if size is None else f"{size / 2**30:.1f} GiB"

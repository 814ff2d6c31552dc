# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""syclect.doctor()."""

from __future__ import annotations

import dataclasses
import os
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from ._command import ask, build, run
from ._table import Tabular


@dataclass(frozen=True)
class Finding:
    name: str
    fault: bool
    """False for what is only worth knowing."""
    cause: str
    fix: str


@dataclass(frozen=True)
class Run:
    """One run of the command that doctor() was given."""

    change: str | None
    """What was different, in words; None if nothing was."""
    variables: dict[str, str | None] = dataclasses.field(hash=False)
    """That change, in which None means unset."""
    result: str
    """One of "works", "further" (it was ended well past its failure) and "fails"."""
    summary: str
    devices: list[str] = dataclasses.field(hash=False)
    log: str
    """The file with its output."""


@dataclass(frozen=True)
class Cure(Run):
    where: str
    """One of "same_device", "other_gpu", "cpu" and "no_device"."""
    confirmed: bool
    caveat: str | None


@dataclass(frozen=True, repr=False)
class Diagnosis(Tabular):
    """Why devices are missing or a command fails, and the fixes."""

    stack: str
    labels: tuple[str, ...]
    """Those of the devices that are left."""
    findings: tuple[Finding, ...]
    not_tried: tuple[str, ...]
    runs: tuple[Run, ...] = ()
    """Those of the command, if one was given. The first has no change."""
    cures: tuple[Cure, ...] = ()
    """The best comes first."""
    flaky: bool = False
    stopped: str | None = None
    """Why the runs have stopped early."""

    @property
    def healthy(self) -> bool:
        if self.runs:
            return self.runs[0].result == "works"
        return not any(each.fault for each in self.findings)

    def _rows(self) -> Sequence[Sequence[str]]:
        rows = [("FINDING", "")]
        for each in self.findings:
            rows += [("fault" if each.fault else "note", each.cause), ("fix", each.fix)]
        return rows

    def _notes(self) -> Sequence[str]:
        if self.runs:
            return self._notes_on_runs()
        seen = f"Through {self.stack}, a program sees {' '.join(self.labels) or 'no device'}."
        if not self.healthy:
            return [seen]
        return [
            f"No fault found. {seen}",
            f"Not tried: {'; '.join(self.not_tried)}.",
            "If a program fails, give its command to syclect.doctor().",
        ]

    def _notes_on_runs(self) -> Sequence[str]:
        lines = [f"It {self.runs[0].summary}."]
        for each in self.cures:
            lines.append(f"It {each.summary} with:  {each.change}")
            if each.caveat:
                lines.append(f"  but: {each.caveat}")
            if not each.confirmed:
                lines.append("  not confirmed: it may have worked by chance")
        if self.flaky:
            lines.append("It is flaky, so no change can be called a cure.")
        elif not self.healthy and not self.cures:
            lines.append("No change made it work; .runs has those that were tried.")
        if self.stopped:
            lines.append(f"The trials have stopped early: {self.stopped}.")
        return lines


def doctor(
    command: str | Sequence[str | os.PathLike[str]] | None = None,
    *,
    timeout: int | None = None,
    runs: int | None = None,
) -> Diagnosis:
    """Asks the drivers and this environment's SYCL runtime anew why devices are missing.

    Given a command, it runs that instead, and if it fails, runs it again with one change at a
    time. A string is split as by a shell. The timeout is the silence, in seconds, that counts as
    a hang.
    """
    if command is None:
        report, _ = ask("doctor", sys.executable)
    else:
        parts = shlex.split(command) if isinstance(command, str) else command
        words = [os.fspath(each) for each in parts]
        limits = {"timeout": timeout, "runs": runs}
        options = [f"--{name}={value}" for name, value in limits.items() if value is not None]
        report, _ = run(["doctor", "--try", "--json", *options, "--", *words], echo=True)
    findings = tuple(build(Finding, each) for each in report["findings"])
    done = Diagnosis(
        report["stack"], tuple(report["devices"]), findings, tuple(report["not_tried"])
    )
    trials = report["try"]
    if trials is None:
        return done
    return dataclasses.replace(
        done,
        runs=tuple(build(Run, each) for each in trials["runs"]),
        cures=tuple(build(Cure, each) for each in trials["cures"]),
        flaky=trials["flaky"],
        stopped=trials["stopped"],
    )

# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""How reports print, in a terminal and in a notebook."""

from __future__ import annotations

from collections.abc import Sequence


def _printable(text: str) -> str:
    """A driver chooses its device's name, which must not drive the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def spell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return " ".join(map(str, value)) or "none"
    return "-" if value is None else str(value)


class Tabular:
    """A table, and lines below it."""

    def _rows(self) -> Sequence[Sequence[str]]:
        """The first has the headings."""
        raise NotImplementedError

    def _notes(self) -> Sequence[str]:
        return ()

    def _cells(self) -> list[list[str]]:
        rows = [[_printable(cell) for cell in row] for row in self._rows()]
        return rows if len(rows) > 1 else []

    def _lines(self) -> list[str]:
        return [_printable(line) for note in self._notes() for line in note.split("\n")]

    def __repr__(self) -> str:
        rows = self._cells()
        widths = [max(map(len, column)) for column in zip(*rows)]
        table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(table + self._lines())

    def _repr_html_(self) -> str:
        import html

        def element(tag: str, text: str) -> str:
            return f'<{tag} style="text-align: left">{html.escape(text)}</{tag}>'

        table = "".join(
            "<tr>" + "".join(element("td" if number else "th", cell) for cell in row) + "</tr>"
            for number, row in enumerate(self._cells())
        )
        notes = "\n".join(self._lines())
        # The classes keep MathJax 2 and 3 from typesetting what lies between dollar signs.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            + (table and f"<table>{table}</table>")
            + (notes and element("pre", notes))
            + "</div>"
        )

# SPDX-License-Identifier: Apache-2.0
"""Reads Debian's unicode-data package, and packs a small number for each code point into runs."""

from collections.abc import Iterator
from pathlib import Path

DATA = Path("/usr/share/unicode")
CODE_POINTS = 0x110000


def properties(file: str) -> Iterator[tuple[int, str]]:
    """Each code point that the file lists, with its value."""
    for line in (DATA / file).read_text(encoding="utf-8").splitlines():
        fields = [field.strip() for field in line.partition("#")[0].split(";")]
        if len(fields) == 2:
            first, _, last = fields[0].partition("..")
            for point in range(int(first, 16), int(last or first, 16) + 1):
                yield point, fields[1]


def runs(values: list[int]) -> list[int]:
    """The first code point of each run of equal values, above the value's two bits."""
    return [i << 2 | value for i, value in enumerate(values) if i == 0 or value != values[i - 1]]

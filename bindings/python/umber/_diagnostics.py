# SPDX-License-Identifier: Apache-2.0
"""Errors and warnings, as docs/diagnostics.md describes them."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from umber._library import c, take_string

_PLAIN = 0
_JSON = 2


@dataclass(frozen=True)
class Position:
    """Lines and columns count from 1, and line 0 is no place. The offset counts bytes of UTF-8."""

    line: int
    column: int
    offset: int


@dataclass(frozen=True)
class Note:
    """A remark on another place; or, as a fix, the text that replaces the range."""

    text: str
    file: str
    start: Position
    end: Position


@dataclass(frozen=True)
class Diagnostic:
    severity: Literal["error", "warning", "info"]
    code: str
    message: str
    file: str
    start: Position
    end: Position
    notes: tuple[Note, ...]
    fix: Note | None

    def __str__(self) -> str:
        place = f"{self.file}:{self.start.line}:{self.start.column}: " if self.start.line else ""
        return f"{place}{self.severity}: {self.message} [{self.code}]"


class ShaderError(Exception):
    """A shader is wrong, or beyond its target. As text, it is the report with its quoted lines."""

    def __init__(self, report: str, diagnostics: tuple[Diagnostic, ...] = ()) -> None:
        super().__init__(report)
        self.diagnostics = diagnostics


def _place(item: dict[str, Any]) -> tuple[str, Position, Position]:
    start, end = (
        Position(at["line"], at["column"], at["offset"])
        for at in (item["range"]["start"], item["range"]["end"])
    )
    return item.get("file", ""), start, end


def _diagnostic(item: dict[str, Any]) -> Diagnostic:
    notes = tuple(Note(note["message"], *_place(note)) for note in item["notes"])
    fix = Note(item["fix"]["replacement"], *_place(item["fix"])) if "fix" in item else None
    return Diagnostic(item["severity"], item["code"], item["message"], *_place(item), notes, fix)


def check(ok: bool, address: int) -> tuple[Diagnostic, ...]:
    """Returns the warnings of a result of the library, or raises its errors."""
    items = json.loads(take_string(c.umber_diagnostics_format(address, b"", _JSON)))
    diagnostics = tuple(map(_diagnostic, items))
    if ok:
        return diagnostics
    codes = {diagnostic.code for diagnostic in diagnostics}
    if not codes or "out-of-memory" in codes:
        raise MemoryError
    report = take_string(c.umber_diagnostics_format(address, b"", _PLAIN)).strip()
    raise ValueError(report) if "invalid-option" in codes else ShaderError(report, diagnostics)

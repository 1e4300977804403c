# SPDX-License-Identifier: Apache-2.0
"""The C API of umber/umber_c.h and umber/umber_c_parts.h, as far as this package calls it.

The library allocates its results, so a struct here may stop after the last field that is read.
"""

import ctypes
import sys
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any, NoReturn


class SourceFile(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("text", c_char_p), ("size", c_size_t)]


class BindingPoint(ctypes.Structure):
    _fields_ = [("group", c_uint32), ("binding", c_uint32)]


class Output(ctypes.Structure):
    _fields_ = [
        ("ok", c_bool),
        ("diagnostics", c_void_p),
        ("spirv", c_void_p),
        ("spirv_word_count", c_size_t),
        ("text", c_void_p),
        ("text_size", c_size_t),
    ]


class PipelineStage(ctypes.Structure):
    _fields_ = [("program", c_void_p), ("entry_point", c_char_p), ("overrides", c_void_p)]


class Pipeline(ctypes.Structure):
    _fields_ = [
        ("ok", c_bool),
        ("diagnostics", c_void_p),
        ("stages", POINTER(c_void_p)),
        ("stage_count", c_size_t),
        ("layout", c_char_p),
    ]


# The result of each function, and then its parameters.
_SIGNATURES: dict[str, list[Any]] = {
    "version": [c_char_p],
    "string_release": [None, c_void_p],
    "diagnostics_format": [c_void_p, c_void_p, c_char_p, c_int],
    "options_create": [c_void_p],
    "options_release": [None, c_void_p],
    "options_add_dynamic_buffer": [c_char_p, c_void_p, BindingPoint],
    "options_add_unfilterable_texture": [c_char_p, c_void_p, BindingPoint],
    "options_read_json": [c_char_p, c_void_p, c_char_p, c_size_t],
    "options_read_layout_json": [c_char_p, c_void_p, c_char_p, c_size_t],
    "options_read_limits_json": [c_char_p, c_void_p, c_char_p, c_size_t],
    "options_set_constant": [c_char_p, c_void_p, c_char_p, c_char_p],
    "options_set_feature": [c_char_p, c_void_p, c_char_p, c_bool],
    "options_set_host": [c_char_p, c_void_p, c_char_p, c_char_p],
    "options_set_spirv": [c_char_p, c_void_p, c_char_p, c_char_p],
    "program_parse_files": [c_void_p, POINTER(SourceFile), c_size_t, c_void_p],
    "program_from_spirv": [c_void_p, POINTER(c_uint32), c_size_t, c_void_p],
    "program_release": [None, c_void_p],
    "program_ok": [c_bool, c_void_p],
    "program_diagnostics": [c_void_p, c_void_p],
    "project_create": [c_void_p, POINTER(SourceFile), c_size_t, c_void_p],
    "project_link": [c_void_p, c_void_p, c_char_p, c_void_p],
    "project_release": [None, c_void_p],
    "reflect_json": [c_void_p, c_void_p],
    "generate": [c_void_p, c_void_p, c_void_p],
    "generate_host": [c_void_p, c_void_p, c_int, c_void_p],
    "generate_layout": [c_void_p, POINTER(PipelineStage), c_size_t, c_void_p],
    "generate_module_layout": [c_void_p, c_void_p, c_void_p],
    "generate_pipeline": [c_void_p, POINTER(PipelineStage), c_size_t, c_void_p],
    "pipeline_release": [None, c_void_p],
    "output_to_json": [c_void_p, c_void_p],
    "output_release": [None, c_void_p],
    "format": [c_void_p, POINTER(SourceFile), c_uint32, c_uint32, c_bool],
    "lint": [c_void_p, c_void_p, c_char_p],
}

_SUFFIX = {"win32": ".dll", "darwin": ".dylib"}.get(sys.platform, ".so")
c = ctypes.CDLL(str(Path(__file__).with_name("umber_c" + _SUFFIX)))
for _name, (_result, *_parameters) in _SIGNATURES.items():
    getattr(c, "umber_" + _name).restype = _result
    getattr(c, "umber_" + _name).argtypes = _parameters

version: str = c.umber_version().decode()


class Handle:
    """Owns an object of the library, and can be passed to it in its place."""

    def __init__(self, address: int | None, release: Any) -> None:
        self._release = release
        self._as_parameter_ = c_void_p(address)
        if not address:
            raise MemoryError
        self.address = address

    def __del__(self) -> None:
        self._release(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a program cannot be pickled or deeply copied; keep its source")


def take_string(address: int | None) -> str:
    string = Handle(address, c.umber_string_release)
    return ctypes.string_at(string.address).decode(errors="replace")


def c_string(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} holds a NUL")
    return text.encode(errors="surrogateescape")


def source_file(name: str, source: str | bytes) -> SourceFile:
    # The library is the one to report a lone surrogate, with its place.
    text = source.encode(errors="surrogatepass") if isinstance(source, str) else source
    if not isinstance(text, bytes):
        raise TypeError(f"a source is str or bytes, not {type(source).__name__}")
    text = text.removeprefix("\ufeff".encode())
    return SourceFile(c_string(name), text, len(text))


def check_setting(error: bytes | None) -> None:
    if error is not None:
        raise ValueError(error.decode(errors="replace"))

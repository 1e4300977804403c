# SPDX-License-Identifier: Apache-2.0
"""Turns keyword arguments into the library's options."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from umber._library import BindingPoint, Handle, c, c_string, check_setting

Point = tuple[int, int]  # A group and a binding.


def _plain(value: Any) -> Any:
    """For json, which knows neither NumPy's numbers nor other mappings than dict."""
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an option cannot be of the type {type(value).__name__}")


def _read_json(read: Any, options: Handle, value: Mapping[str, Any]) -> None:
    text = json.dumps(value, default=_plain, allow_nan=False).encode()
    check_setting(read(options, text, len(text)))


def _add_points(add: Any, options: Handle, points: Iterable[Point]) -> None:
    for group, binding in points:
        if not (0 <= group < 1 << 32 and 0 <= binding < 1 << 32):
            raise ValueError(f"the group or the binding of {(group, binding)} is out of range")
        check_setting(add(options, BindingPoint(group, binding)))


def spell(value: object) -> bytes:
    return c_string(str(value).lower() if isinstance(value, bool) else str(value))


def new_options(**fields: Any) -> Handle:
    options = Handle(c.umber_options_create(), c.umber_options_release)
    given = {name: value for name, value in fields.items() if value is not None}
    _read_json(c.umber_options_read_json, options, given)
    return options


def parse_options(extensions: Iterable[str] | None) -> Handle:
    return new_options(allowed_extensions=None if extensions is None else list(extensions))


def layout_options(
    layout: Mapping[str, Any] | None,
    limits: Mapping[str, Any] | None,
    unfilterable_textures: Iterable[Point],
    dynamic_buffers: Iterable[Point],
    /,
    **fields: Any,
) -> Handle:
    options = new_options(**fields)
    if layout is not None:
        _read_json(c.umber_options_read_layout_json, options, layout)
    if limits is not None:
        _read_json(c.umber_options_read_limits_json, options, limits)
    _add_points(c.umber_options_add_unfilterable_texture, options, unfilterable_textures)
    _add_points(c.umber_options_add_dynamic_buffer, options, dynamic_buffers)
    return options


def set_host(options: Handle, **fields: str | bool) -> None:
    for name, value in fields.items():
        check_setting(c.umber_options_set_host(options, c_string(name), spell(value)))

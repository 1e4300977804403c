# SPDX-License-Identifier: Apache-2.0
"""NumPy dtypes with the layouts of reflected types. Only this module needs NumPy."""

from typing import Any

import numpy as np

# A bool cannot be in a buffer, but takes four bytes of a struct.
_SCALARS = {
    "bool": "<u4", "i32": "<i4", "u32": "<u4", "f32": "<f4", "f16": "<f2",
    "i64": "<i8", "u64": "<u8", "f64": "<f8",
}


class Dtypes:
    """`count` is that of the elements of an array whose size is not fixed."""

    def __init__(self, types: list[dict[str, Any]], count: int) -> None:
        self._types = types
        self._count = count
        self._known: dict[int, np.dtype[Any]] = {}

    def of(self, index: int) -> np.dtype[Any]:
        if index not in self._known:
            self._known[index] = self._make(self._types[index])
        return self._known[index]

    def _make(self, info: dict[str, Any]) -> np.dtype[Any]:
        kind = info["kind"]
        if kind in _SCALARS:
            return np.dtype(_SCALARS[kind])
        if kind == "atomic":
            return self.of(info["element"])
        if kind == "struct":
            return self._struct(info)
        if kind not in ("vector", "matrix", "array"):
            raise TypeError(f"{info['name']} has no layout in memory")
        element = self.of(info["element"])
        shape = element.shape
        # NumPy has no gaps between elements, so a vector of three gets its padding as a fourth.
        if len(shape) == 1 and element.itemsize < info["stride"]:
            shape = (info["stride"] // element.base.itemsize,)
        return np.dtype((element.base, (info.get("count") or self._count, *shape)))

    def _struct(self, info: dict[str, Any]) -> np.dtype[Any]:
        members = info["members"]
        formats = [self.of(member["type"]) for member in members]
        end = members[-1]["offset"] + formats[-1].itemsize
        last = self._types[members[-1]["type"]]
        grows = last["kind"] == "array" and not last.get("count")
        return np.dtype({
            "names": [member["name"] for member in members],
            "formats": formats,
            "offsets": [member["offset"] for member in members],
            "itemsize": end + -end % info["alignment"] if grows else info["size"],
        })

# SPDX-License-Identifier: Apache-2.0
"""Prints the limits and the hostile shapes for hostile.test.js, as one JSON object a line."""

import json

from hostile_shapes import FRONT_END_SHAPES, LIMITS, OPTION_SHAPES, VALID_SHAPES


def emit(name: str, command: str, source: str, codes: str, is_refused: bool) -> None:
    """With no command it is for all targets. It may fail with `codes`, and must if refused."""
    case = {"name": name, "command": command, "codes": codes.split(), "isRefused": is_refused}
    print(json.dumps({**case, "source": source}))


def main() -> None:
    for code, most, sized in LIMITS:
        emit(f"just below {code}", "spirv", sized(most), "", False)
        emit(f"just above {code}", "spirv", sized(most + 1), code, True)
    for name, (code, source) in FRONT_END_SHAPES.items():
        emit(name, "none", source(), code, bool(code))
    for name, (command, (code, source)) in OPTION_SHAPES.items():
        emit(name, command, source(), code, bool(code))
    for name, (codes, source) in VALID_SHAPES.items():
        emit(name, "", source(), codes, False)


if __name__ == "__main__":
    main()

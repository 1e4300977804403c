# SPDX-License-Identifier: Apache-2.0
"""Prints the C++ sources under the given folders of the project, since GN cannot look for them."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

for folder in sys.argv[1:]:
    for path in sorted((ROOT / folder).rglob("*.cc")):
        print(path.relative_to(ROOT).as_posix())

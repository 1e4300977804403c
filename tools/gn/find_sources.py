# SPDX-License-Identifier: Apache-2.0
"""Prints the C++ sources under the given folders of the project, since GN cannot look for them.

With --all first, it prints files of every kind.
"""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

ALL = sys.argv[1] == "--all"

for folder in sys.argv[1 + ALL:]:
    for path in sorted((ROOT / folder).rglob("*.*" if ALL else "*.cc")):
        print(path.relative_to(ROOT).as_posix())

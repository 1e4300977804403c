# SPDX-License-Identifier: Apache-2.0
"""Usage: embed_files.py FOLDER OUTPUT

Writes the C++ headers and WGSL files under FOLDER as C++ constants: services/scan.wgsl becomes
kServicesScanWgsl. The generated code pastes the headers one after another, so their licence lines,
their guards and their includes of each other are left out.
"""

import json
import re
import sys
from pathlib import Path

LEFT_OUT = re.compile(r'\A// SPDX.*\n(//\n)?|^#include "src/.*\n|^#.* UMBER_SRC_.*\n', re.MULTILINE)

# MSVC takes no more in one literal, and in literals that are joined.
LONGEST_LINE = 16_380
LONGEST_FILE = 65_535


def constant(path: Path, folder: Path) -> str:
    name = "".join(word.title() for word in re.split(r"\W|_", str(path.relative_to(folder))))
    text = re.sub(r"\n{3,}", "\n\n", LEFT_OUT.sub("", path.read_text(encoding="ascii")))
    lines = (text.rstrip() + "\n").splitlines(keepends=True)
    if len(text) >= LONGEST_FILE or max(map(len, lines)) >= LONGEST_LINE:
        sys.exit(f"{path} is too long for a string literal")
    literals = "".join(f"\n    {json.dumps(line)}" for line in lines)
    return f"inline constexpr char k{name}[] ={literals};\n"


def main(folder: Path, output: Path) -> None:
    paths = sorted(path for path in folder.rglob("*") if path.suffix in {".h", ".wgsl"})
    output.write_text("\n".join(constant(path, folder) for path in paths))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

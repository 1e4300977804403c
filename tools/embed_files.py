# SPDX-License-Identifier: Apache-2.0
"""Usage: embed_files.py FOLDER OUTPUT

Writes the C++ headers and WGSL files under FOLDER as C++ constants: services/scan.wgsl becomes
kServicesScanWgsl. The generated code pastes the headers one after another, so their licence lines,
their guards and their includes of each other are left out.

In WGSL, each loop with a constant count is unrolled. wgpu adds a counter to every loop, after which
drivers neither unroll it nor keep the arrays that it indexes in registers.
"""

import json
import re
import sys
from pathlib import Path

LEFT_OUT = re.compile(r'\A// SPDX.*\n(//\n)?|^#include "src/.*\n|^#.* UMBER_SRC_.*\n', re.MULTILINE)

# MSVC takes no more in one literal, and in literals that are joined.
LONGEST_LINE = 16_380
LONGEST_FILE = 65_535

CONSTANT = re.compile(r"^const (\w+) = (\d+)u;", re.MULTILINE)
LOOP = re.compile(
    r"^( +)for \(var (\w+) = (\d+)u; \2 < (\w+); \2\+\+\) \{\n((?:\1 .*\n)+)\1\}\n", re.MULTILINE
)


def unrolled(wgsl: str, constants: dict[str, str]) -> str:
    def copies(loop: re.Match[str]) -> str:
        indent, name, first, end, body = loop.groups()
        body = unrolled(body, constants)
        steps = range(int(first), int(constants.get(end, end)))
        return "".join(f"{indent}{{ const {name} = {i}u;\n{body}{indent}}}\n" for i in steps)

    return LOOP.sub(copies, wgsl)


def constant(path: Path, folder: Path) -> str:
    name = "".join(word.title() for word in re.split(r"\W|_", str(path.relative_to(folder))))
    text = re.sub(r"\n{3,}", "\n\n", LEFT_OUT.sub("", path.read_text(encoding="ascii")))
    if path.suffix == ".wgsl":
        text = unrolled(text, dict(CONSTANT.findall(text)))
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

# SPDX-License-Identifier: Apache-2.0
"""The size of the library, and of the SPIR-V that it writes."""

import re
import tempfile
from pathlib import Path

from measure.common import ROOT, SHARED, benchmark_shaders, compile_command, run


def library() -> None:
    build = ROOT / "build-size"
    run(["cmake", "-B", build, "-G", "Ninja", "-DBUILD_SHARED_LIBS=ON", "-DUMBER_SPIRV_TOOLS=OFF",
         "-DUMBER_BUILD_CLI=OFF", "-DUMBER_BUILD_TESTS=OFF"])
    run(["cmake", "--build", build, "--target", "umber_core"])
    run(["strip", "-o", build / "stripped.so", build / "libumber_core.so"])
    print(f"libumber_core.so, stripped: {(build / 'stripped.so').stat().st_size:,} bytes")


def spirv() -> None:
    """Tint's figures name each shader by a part of its file's name."""
    page = (SHARED / "baselines.md").read_text().partition("Its SPIR-V, in bytes:")[2]
    tint = dict(re.findall(r"([a-z][a-z0-9-]+)\s+([\d,]+)[;.]", page))
    print(f"{'bytes':44}{'Umber':>10}{'Tint':>10}")
    for shader in benchmark_shaders():
        with tempfile.TemporaryDirectory() as folder:
            run(compile_command(shader, "spirv"), folder)
            size = sum(path.stat().st_size for path in Path(folder).iterdir())
        theirs = next((figure for name, figure in tint.items() if name in shader.stem), "-")
        print(f"{shader.stem:44}{size:10,}{theirs:>10}")

# SPDX-License-Identifier: Apache-2.0
"""Checks WGSL, and translates it to SPIR-V, MSL, HLSL, GLSL or WGSL.

    import umber
    print(umber.compile("@compute @workgroup_size(1) fn main() {}", "msl").text)
"""

from umber._diagnostics import Diagnostic, Note, Position, ShaderError
from umber._library import version as __version__
from umber._program import (
    HostCode,
    Output,
    Pipeline,
    Program,
    Stage,
    Target,
    compile,
    compile_pipeline,
    format,
)

__all__ = [
    "Diagnostic",
    "HostCode",
    "Note",
    "Output",
    "Pipeline",
    "Position",
    "Program",
    "ShaderError",
    "Stage",
    "Target",
    "__version__",
    "compile",
    "compile_pipeline",
    "format",
]

# SPDX-License-Identifier: Apache-2.0
"""Paths, and running a command under a profiler: callgrind, or glibc's memusage."""

import csv
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
UMBER = BUILD / "umber"
SHARED = ROOT.parent / "shared"
CACHE = Path(os.environ.get("UMBER_CACHE", ROOT / ".cache"))
OUTPUTS = ["check", "spirv", "msl", "hlsl", "glsl"]
EMPTY_SHADER = "@compute @workgroup_size(1) fn main() {}"

Command = list[str | Path]


def benchmark_shaders() -> list[Path]:
    if not SHARED.is_dir():
        sys.exit(f"{SHARED} is absent")
    return sorted(SHARED.glob("corpus/benchmark/*.wgsl"), key=lambda path: path.stat().st_size)


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def run(command: Command, folder: str | Path = ROOT,
        stdin: str | None = None) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, cwd=folder, input=stdin, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result


def compile_command(shader: Path, output: str, umber: Path = UMBER) -> Command:
    flags = ["--format", "none"] if output == "check" else ["--format", output, "-o", "out"]
    return [umber, shader, *flags]


def report_of(command: Command) -> str:
    """What a profiler prints on standard error, less its colours."""
    with tempfile.TemporaryDirectory() as folder:
        return re.sub("\x1b[^m]*m", "", run(command, folder).stderr)


def instructions(command: Command, within: str | None = None) -> int:
    """Of the whole process, or of the functions that the pattern `within` matches."""
    flags = ["--tool=callgrind"] + ([f"--toggle-collect={within}"] if within else [])
    return int(re.findall(r"Collected : (\d+)", report_of(["valgrind", *flags, *command]))[0])


def heap_report(command: Command) -> str:
    return report_of(["env", "LD_PRELOAD=libmemusage.so", *command])


def peak_heap(command: Command) -> int:
    return int(re.findall(r"heap peak: (\d+)", heap_report(command))[0])


def allocations(command: Command) -> int:
    return sum(map(int, re.findall(r"alloc\| +(\d+)", heap_report(command))))

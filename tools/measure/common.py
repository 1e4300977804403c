# SPDX-License-Identifier: Apache-2.0
"""Paths, and running a command under valgrind."""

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


def run(command: Command, folder: str | Path = ROOT) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result


def compile_command(shader: Path, output: str, umber: Path = UMBER) -> Command:
    flags = ["--format", "none"] if output == "check" else ["--format", output, "-o", "out"]
    return [umber, shader, *flags]


def valgrind(flags: list[str], command: Command, figure: str) -> int:
    """The number that the pattern `figure` finds in valgrind's summary."""
    with tempfile.TemporaryDirectory() as folder:
        summary = run(["valgrind", *flags, *command], folder).stderr
    return int(re.findall(figure, summary)[0].replace(",", ""))


def instructions(command: Command, within: str | None = None) -> int:
    """Of the whole process, or of the functions that the pattern `within` matches."""
    flags = ["--tool=callgrind"] + ([f"--toggle-collect={within}"] if within else [])
    return valgrind(flags, command, r"Collected : (\d+)")


def peak_heap(command: Command) -> int:
    return valgrind(["--tool=dhat"], command, r"At t-gmax: ([\d,]+) bytes")


def allocations(command: Command) -> int:
    return valgrind(["--tool=dhat"], command, r"Total: +[\d,]+ bytes in ([\d,]+) blocks")

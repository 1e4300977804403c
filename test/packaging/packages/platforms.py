# SPDX-License-Identifier: Apache-2.0
"""The archives of dist/, unpacked, and how to run their programs on this machine."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from support import ROOT, FolderTest

CACHE = Path(os.environ.get("UMBER_CACHE", ROOT / ".cache"))
GOOD = """
@group(0) @binding(0) var<storage, read_write> größe: array<f32>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) { größe[i] *= 2.5; }
"""
BAD = "fn f() {\n  let a: u32 = 1.5f;\n}\n"

ENVIRONMENT = os.environ | {
    "LC_ALL": "C.UTF-8",
    "QEMU_LD_PREFIX": "/usr/aarch64-linux-gnu",
    "QEMU_STACK_SIZE": str(512 << 10),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
    "WINEPREFIX": str(CACHE / "hlsl/prefix"),
}


def package(pattern: str) -> Path:
    found = list((ROOT / "dist").glob(pattern))
    if len(found) != 1:
        raise FileNotFoundError(f"dist/ should hold one {pattern}; see tools/package")
    return found[0]


class Result(NamedTuple):
    status: int
    output: bytes
    errors: str


def run(*command: str | Path, cwd: Path, stdin: bytes = b"") -> Result:
    # Not pipes, which Wine's own services would inherit and hold open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        status = subprocess.run(
            command, cwd=cwd, env=ENVIRONMENT, input=stdin, stdout=output, stderr=errors
        ).returncode
        output.seek(0)
        errors.seek(0)
        return Result(status, output.read(), errors.read().decode(errors="replace"))


class Platform:
    def __init__(self, name: str, compiler: str, emulator: list[str], suffix: str = "") -> None:
        self.name = name
        self.compiler = compiler  # Of C.
        self.emulator = emulator
        self.suffix = suffix  # Of a program.

    @cached_property
    def prefix(self) -> Path:
        folder = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, folder)
        # Python's zipfile would lose the files' modes.
        archive = package(f"umber-*-{self.name}.*")
        subprocess.run(["cmake", "-E", "tar", "xf", archive], cwd=folder, check=True)
        (prefix,) = folder.iterdir()
        return prefix

    def command(self, program: str) -> list[str]:
        return [*self.emulator, f"{self.prefix}/bin/{program}{self.suffix}"]


X86_64 = Platform("linux-x86_64", "gcc", [])
AARCH64 = Platform("linux-aarch64", "aarch64-linux-gnu-gcc", ["qemu-aarch64"])
# Now and then Wine cannot start with a random heap: see test/harness/hlsl/compilers.cc.
WINE = ["setarch", "--addr-no-randomize", "wine"]
WINDOWS = Platform("windows-x86_64", "x86_64-w64-mingw32-gcc-posix", WINE, ".exe")


class PackageTest(FolderTest):
    def call(self, *command: str | Path, stdin: bytes = b"") -> Result:
        return run(*command, cwd=self.folder, stdin=stdin)

    def succeed(self, *command: str | Path, stdin: bytes = b"") -> str:
        result = self.call(*command, stdin=stdin)
        output = result.output.decode(errors="replace")
        self.assertEqual(result.status, 0, f"{command}\n{output}\n{result.errors}")
        return output

    def check_command(self, *umber: str | Path) -> None:
        """It compiles a shader and reports an error, at paths in several scripts."""
        self.write("色 é/🙂.wgsl", GOOD)
        self.succeed(*umber, "色 é/🙂.wgsl", "-o", "色 é/ж.spv")
        self.succeed("spirv-val", "--target-env", "vulkan1.1", "色 é/ж.spv")
        self.write("色 é/ошибка.wgsl", BAD)
        before = self.read("色 é/ж.spv")
        result = self.call(*umber, "色 é/ошибка.wgsl", "-o", "色 é/ж.spv")
        self.assertEqual(result.status, 1)
        self.assertTrue(result.errors.startswith("色 é/ошибка.wgsl:2:16: error: "), result.errors)
        self.assertEqual(self.read("色 é/ж.spv"), before)
        self.assertEqual(self.files("色 é"), ["ж.spv", "ошибка.wgsl", "🙂.wgsl"])

    def check_embedding(self, prefix: Path, *flags: str) -> None:
        """samples/embed builds and runs with the package at `prefix`, and no other."""
        shutil.copytree(ROOT / "samples/embed", self.folder / "embed")
        absent = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("absl", "SPIRV-Tools")]
        found = f"-DCMAKE_PREFIX_PATH={prefix}"
        self.succeed("cmake", "-S", "embed", "-B", "built", "-G", "Ninja", found, *absent, *flags)
        self.succeed("cmake", "--build", "built")
        self.succeed("ctest", "--test-dir", "built", "--output-on-failure", "--no-tests=error")

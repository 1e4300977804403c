# SPDX-License-Identifier: Apache-2.0
"""The Python package, installed by pip from the wheel and from git."""

import shutil
from pathlib import Path

from mirror import HIDE_THE_SYSTEM, mirror_environment
from platforms import CACHE, X86_64, PackageTest, package
from support import ROOT

PYTHON = CACHE / "python/env/bin/python"
HOSTED = """
struct Light { power: f32, color: vec3f }
@group(0) @binding(0) var<storage, read_write> lights: array<Light>;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var taps: sampler;
@compute @workgroup_size(8) fn dim() { lights[0].power /= 2; }
@vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
@vertex fn other() -> @builtin(position) vec4f { return vec4f(1); }
@fragment fn paint() -> @location(0) vec4f { return textureSample(image, taps, vec2f()); }
"""
WRITE_HOST_CODE = """
import umber
program = umber.Program(open("a.wgsl").read())
for code in [
    program.integration_header("bare"),
    program.integration_header("sun", target="msl", shared_structs="sky"),
    program.host_class(
        "moon", services=["scan"], render_pipelines=[("place", "paint")],
        unfilterable_textures=[(1, 0)],
    ),
]:
    print(code.header + code.source, end="")
"""


class WheelTest(PackageTest):
    def install(self, *arguments: str | Path, environment: tuple[str, ...] = ()) -> None:
        pip = ["-m", "pip", "install", "--no-index", "--no-build-isolation", "--target", "site"]
        self.succeed("env", *environment, PYTHON, *pip, *arguments)

    def run_its_tests(self, python: str | Path) -> None:
        shutil.copy(ROOT / "bindings/python/umber_test.py", self.folder)
        shutil.copy(ROOT / "docs/python.md", self.folder)
        self.succeed("env", "PYTHONPATH=site", python, "-m", "unittest", "umber_test")

    def test_the_wheel(self) -> None:
        self.install(package("*.whl"))
        # conda-forge's has NumPy 2, and Debian's NumPy 1.
        for python in PYTHON, Path("/usr/bin/python3"):
            self.run_its_tests(python)

    def test_it_writes_what_the_command_does(self) -> None:
        self.install(package("*.whl"))
        source = (ROOT / "samples/shaders/matmul.wgsl").read_bytes()
        for target in "spirv", "msl", "hlsl", "hlsl-fxc", "glsl", "wgsl":
            script = (
                f"import sys, umber; output = umber.compile(sys.stdin.read(), '{target}');"
                "sys.stdout.buffer.write(output.spirv or output.text.encode())"
            )
            self.assertEqual(
                self.call("env", "PYTHONPATH=site", PYTHON, "-c", script, stdin=source),
                self.call(*X86_64.command("umber"), "-", "-f", target, stdin=source),
            )

    def test_its_host_code_is_the_commands(self) -> None:
        self.install(package("*.whl"))
        self.write("a.wgsl", HOSTED)
        self.write("write.py", WRITE_HOST_CODE)
        for flags in [
            "-o bare.h",
            "-o sun.h --target msl --shared-structs sky",
            "-o moon -f host --services scan --pipeline place,paint --unfilterable-textures 1:0",
        ]:
            self.succeed(*X86_64.command("umber"), "a.wgsl", *flags.split())
        self.assertEqual(
            self.succeed("env", "PYTHONPATH=site", PYTHON, "write.py"),
            b"".join(map(self.read, ["bare.h", "sun.h", "moon.h", "moon.cpp"])).decode(),
        )

    def test_its_types_are_seen(self) -> None:
        self.install(package("*.whl"))
        self.write("use.py", "import umber\nsize: int = umber.compile('', 'metal').text\n")
        result = self.call("env", "PYTHONPATH=site", PYTHON, "-m", "mypy", "--strict", "use.py")
        self.assertIn(b"Found 2 errors in 1 file", result.output)
        self.assertIn(b"[arg-type]", result.output)
        self.assertIn(b"[assignment]", result.output)

    def test_from_git_with_dependencies_fetched_or_from_a_folder(self) -> None:
        """The last commit. The same build shows that an installed Umber holds such dependencies."""
        headers = f"-DFETCHCONTENT_SOURCE_DIR_SPIRV-HEADERS={CACHE}/sources/spirv-headers"
        flags = [*HIDE_THE_SYSTEM, headers, "-DUMBER_INSTALL=ON"]
        commit = self.succeed("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        self.install(
            f"git+file://{ROOT}@{commit}", "-Ccmake.build-type=None", "-Cbuild.targets=all",
            *(f"-Ccmake.define.{flag.removeprefix('-D')}" for flag in flags),
            environment=mirror_environment(),
        )
        self.run_its_tests(PYTHON)
        self.assertNotIn("absl", self.succeed("ldd", "site/umber/umber_c.so"))
        self.check_embedding(self.folder / "site")

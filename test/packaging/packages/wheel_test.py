# SPDX-License-Identifier: Apache-2.0
"""The Python package, installed by pip from the wheel and from git."""

import shutil
from pathlib import Path

from platforms import CACHE, X86_64, PackageTest, package
from support import ROOT

PYTHON = CACHE / "python/env/bin/python"


class WheelTest(PackageTest):
    def install(self, *arguments: str | Path) -> None:
        pip = ["-m", "pip", "install", "--no-index", "--no-build-isolation", "--target", "site"]
        self.succeed(PYTHON, *pip, *arguments)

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

    def test_its_types_are_seen(self) -> None:
        self.install(package("*.whl"))
        self.write("use.py", "import umber\nsize: int = umber.compile('', 'metal').text\n")
        result = self.call("env", "PYTHONPATH=site", PYTHON, "-m", "mypy", "--strict", "use.py")
        self.assertIn(b"Found 2 errors in 1 file", result.output)
        self.assertIn(b"[arg-type]", result.output)
        self.assertIn(b"[assignment]", result.output)

    def test_from_git_with_dependencies_from_folders(self) -> None:
        """The last commit. The same build shows that an installed Umber holds such dependencies."""
        folders = dict(ABSL="abseil", NLOHMANN_JSON="nlohmann-json3")
        folders["SPIRV-HEADERS"] = "spirv-headers"
        defines = [f"FETCHCONTENT_SOURCE_DIR_{k}={CACHE}/sources/{v}" for k, v in folders.items()]
        defines += ["FETCHCONTENT_FULLY_DISCONNECTED=ON", "UMBER_INSTALL=ON"]
        commit = self.succeed("git", "-C", ROOT, "rev-parse", "HEAD").strip()
        self.install(
            f"git+file://{ROOT}@{commit}", "-Ccmake.build-type=None", "-Cbuild.targets=all",
            *(f"-Ccmake.define.{define}" for define in defines),
        )
        self.run_its_tests(PYTHON)
        self.assertNotIn("absl", self.succeed("ldd", "site/umber/umber_c.so"))
        self.check_embedding(self.folder / "site")

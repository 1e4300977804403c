# SPDX-License-Identifier: Apache-2.0
"""The command and umber_add_shaders on projects: packages on disk, variants and depfiles."""

import json
import os
import subprocess
import time
from typing import Any

from support import ROOT, UMBER, FolderTest

KERNEL = """import package::util::size;
override gain = 1.0;
@group(0) @binding(0) var<storage, read_write> data: f32;
@compute @workgroup_size(size) fn main() { @if(DOUBLE) data *= 2; data *= gain; }
"""
UTIL = "@if(WIDE) const size = 64; @else const size = 8;\n@if(IDLE) const idle = 1;\n"
TWO = "@compute @workgroup_size(1) fn a() {}\n@compute @workgroup_size(2) fn b() {}\n"


class ProjectCase(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("app/main.wesl", KERNEL)
        self.write("app/util.wesl", UTIL)

    def call(self, command: list[str], code: int = 0, text: str = "") -> str:
        run = subprocess.run(command, cwd=self.folder, input=text, capture_output=True, text=True,
                             timeout=120)
        self.assertEqual(run.returncode, code, run.stdout + run.stderr)
        return run.stdout + run.stderr

    def umber(self, arguments: str, code: int = 0, text: str = "") -> str:
        return self.call([UMBER, *arguments.split()], code, text)


class PackagesTest(ProjectCase):
    def test_the_roots_folder_is_its_package(self) -> None:
        self.assertIn("size = 8", self.umber("app/main.wesl -f wgsl"))
        self.assertIn("size = 64", self.umber("app/main.wesl -f wgsl -DWIDE"))
        self.write("app/my-shader.wgsl", KERNEL)
        self.assertIn("--wesl", self.umber("app/my-shader.wgsl", 1))
        self.assertIn("size = 8", self.umber("app/my-shader.wgsl --wesl -f wgsl"))
        piped = "const a = package::app::util::size;"
        self.assertIn("size = 8", self.umber("- --wesl -f wgsl", text=piped))

    def test_the_deepest_named_package_holds_the_root(self) -> None:
        self.write("app/deep/main.wesl", "const a = package::util::size + all::app::util::size;")
        self.umber("app/deep/main.wesl --package all=. --package app=app -f none")
        errors = self.umber("app/deep/main.wesl --package al=.", 1)
        self.assertIn("unknown package 'all'; did you mean 'al'", errors)

    def test_errors_are_in_the_imported_file_however_it_is_saved(self) -> None:
        self.write("app/util.wesl", "\ufeff// é\r\n\tconst size = nope;")
        self.assertIn("app/util.wesl:2:15: error", self.umber("app/main.wesl", 1))
        self.write("app/util.wesl", UTIL.encode("utf-16"))
        self.assertRegex(self.umber("app/main.wesl", 1), "app/util.wesl:1:1: error.*UTF-16")

    def test_a_missing_file_gets_a_suggestion(self) -> None:
        os.rename(self.folder / "app/util.wesl", self.folder / "app/utils.wgsl")
        self.assertIn("did you mean 'utils'", self.umber("app/main.wesl", 1))

    def test_a_module_is_a_regular_file_in_its_package(self) -> None:
        util = self.folder / "app/util.wesl"
        os.rename(util, self.folder / "outside.wesl")
        util.symlink_to("../outside.wesl")
        self.assertIn("leaves its package", self.umber("app/main.wesl", 1))
        # Some sandboxes make a link of every file.
        self.write("real.wesl", KERNEL)
        (self.folder / "app/linked.wesl").symlink_to("../real.wesl")
        self.umber("app/linked.wesl -f none")
        util.unlink()
        os.mkfifo(util)
        self.assertIn("not a regular file", self.umber("app/main.wesl", 1))

    def test_wesl_toml(self) -> None:
        self.write("p/wesl.toml", 'edition = "2026_pre"\nexclude = ["**/test"]\n[dependencies]\n'
                   'cute = { path = "../lib" }\nfun = { package = "@me/fun" }\nabsent = {}\n')
        self.write("p/shaders/sub/main.wesl", "const a = package::b::b + cute::c + fun::f;")
        self.write("p/shaders/b.wesl", "const b = 1;")
        self.write("lib/wesl.toml", 'root = "."\ninclude = ["*.wesl"]\ndependencies = "auto"')
        self.write("lib/package.wesl", "const c = inner::i;")
        for name, text in ("@me/fun", "const f = 3;"), ("inner", "const i = 4;"):
            self.write(f"node_modules/{name}/wesl.toml", "")
            self.write(f"node_modules/{name}/shaders/package.wesl", text)
        self.assertIn("const i = 4", self.umber("p/shaders/sub/main.wesl -f wgsl"))

        self.write("p/shaders/test/t.wesl", "const t = 1;")
        self.write("p/shaders/nested/wesl.toml", "")
        self.write("p/shaders/nested/n.wesl", "const n = 1;")
        for path, message in [("inner::i", "unknown package"),
                              ("absent::a", "--package absent=DIR"),
                              ("package::test::t::t", "'exclude'"),
                              ("package::nested::n::n", "another wesl.toml")]:
            self.write("p/shaders/main.wesl", f"const a = {path};")
            self.assertIn(message, self.umber("p/shaders/main.wesl", 1))

    def test_a_wrong_wesl_toml_names_its_line(self) -> None:
        for text in ["root = ", "root = 1", 'root = "/abs"', 'edition = "1999"', 'include = "a"',
                     "dependencies = 1", 'dependencies = { a = "1.0" }']:
            self.write("wesl.toml", "# A comment.\n" + text)
            self.assertIn("wesl.toml:2:", self.umber("app/main.wesl", 2))

    def test_wrong_flags(self) -> None:
        for flags, message in [("-D A=2", "--constant A=2"), ("-D 1A", "identifier"),
                               ("--constant A", "NAME=VALUE"), ("--package a=no", "no folder"),
                               ("--package a=app --package a=.", "two folders"),
                               ("-o app/util.wesl -f wgsl", "would replace an input"),
                               ("-f none --depfile app/main.wesl", "would replace an input"),
                               ("-o a.spv --depfile a.spv", "also an output")]:
            self.assertIn(message, self.umber("app/main.wesl " + flags, 2))
        self.assertEqual(self.read("app/util.wesl").decode(), UTIL)

    def test_line_markers(self) -> None:
        self.write("a.wgsl", '# 12 "source.wgsl"\nconst a = b;\n')
        self.assertIn("source.wgsl:12:11", self.umber("a.wgsl --line-markers", 1))


class OutputsTest(ProjectCase):
    def test_the_depfile_lists_what_was_read(self) -> None:
        self.write("app/unused.wesl", "")
        self.write("wesl.toml", 'root = "app"')
        self.call([UMBER, "app/main.wesl", "-o", "a b$#.spv", "--depfile", "a.d"])
        self.assertEqual(self.read("a.d").decode().replace(" \\\n ", ""),
                         "a\\ b$$\\#.spv: app/main.wesl app/util.wesl wesl.toml\n")

    def test_namesakes_keep_their_folders(self) -> None:
        for name in "s/a/x.wgsl", "s/b/c/x.wgsl", "s/a/y.wgsl":
            self.write(name, TWO)
        self.umber("s/a/x.wgsl s/b/c/x.wgsl s/a/y.wgsl -f wgsl --output-dir out")
        self.assertEqual(self.files("out"), ["a", "b", "y.wgsl"])
        self.assertEqual(self.files("out/b/c"), ["x.wgsl"])

    def test_a_batch_replaces_none_of_its_inputs(self) -> None:
        self.write("b/s.wgsl", TWO)
        self.umber("app/main.wesl -o b/s.a.spv")
        before = self.read("b/s.a.spv")
        errors = self.umber("b/s.wgsl b/s.a.spv -f spirv --output-dir b -j1", 2)
        self.assertIn("would replace", errors)
        self.assertEqual(self.read("b/s.a.spv"), before)

    def test_a_batch_warns_of_a_feature_that_no_input_tests(self) -> None:
        self.write("app/other.wesl", TWO)
        errors = self.umber("app/other.wesl app/main.wesl -f none -D WIDE -D NOPE")
        self.assertEqual((errors.count("'NOPE'"), errors.count("'WIDE'")), (1, 0))

    def variants(self, variants: Any, code: int = 0, flags: str = "") -> str:
        self.write("v.json", json.dumps(variants))
        return self.umber(f"app/main.wesl --variants v.json -f hlsl --output-dir out {flags}", code)

    def manifest(self) -> Any:
        return json.loads(self.read("out/main.manifest.json"))["variants"]

    def test_a_product_writes_equal_outputs_once(self) -> None:
        product = {"features": ["IDLE", ["WIDE", "DOUBLE", None]], "overrides": {"gain": [3, 5]}}
        self.assertEqual(self.variants({"product": product}), "")
        self.assertEqual((len(self.manifest()), len(self.files("out"))), (12, 7))
        for variant in self.manifest():
            flags = "".join(f" -D {name}" for name in variant["features"])
            gain = variant["overrides"]["gain"]
            alone = self.umber(f"app/main.wesl -f hlsl --overrides gain={gain}{flags}")
            self.assertEqual(self.read("out/" + variant["outputs"][0]["file"]).decode(), alone)

    def test_a_bad_variant_does_not_stop_the_rest(self) -> None:
        self.write("app/util.wesl", "const size = constants::N;")
        errors = self.variants({"variants": [{"name": "bad", "constants": {"N": "0"}},
                                             {"features": {"DOUBLE": True}, "constants": {"N": 4}}],
                                "product": {"features": {"X": [False, True]}}}, 1)
        self.assertEqual(errors.count("error"), 1)
        self.assertIn("first in variant 0, 'bad'", errors)
        self.assertEqual([variant["ok"] for variant in self.manifest()], [False, False, True, True])

    def test_wrong_variants(self) -> None:
        cases: list[tuple[Any, str]] = [
            ([], "no variants"), ({"prodcut": {}}, "unknown key"),
            ([{"features": [1]}], "a string"),
            ([{"overrides": {"a": "b"}}], "a number"), ({"product": {"features": [[]]}}, "empty"),
            ({"product": {"features": [[f"F{i}" for i in range(300)]] * 2}}, "limit")]
        for variants, message in cases:
            self.assertIn(message, self.variants(variants, 2))
        self.write("v.json", "[\n{,")
        self.assertIn("line 2", self.umber("app/main.wesl --variants v.json -f none", 2))
        self.assertIn("--output-dir", self.umber("app/main.wesl --variants v.json", 2))


class CMakeTest(ProjectCase):
    def build(self) -> list[str]:
        lines = self.call(["cmake", "--build", "the build"]).splitlines()
        time.sleep(0.02)  # So that the next edit is later than any output.
        return sorted(line.split()[-3] for line in lines if "Compiling" in line)

    def test_rebuilds_exactly_what_an_edit_touches(self) -> None:
        self.write("other/main.wgsl", "// @vertex fn no()\n" + TWO)
        self.write("app/gated.wesl", "@if(WIDE) @compute @workgroup_size(lib::n) fn on() {}\n"
                   "@else @compute @workgroup_size(1) fn off() {}")
        self.write("lib/package.wesl", "const n = constants::N;")
        self.write("CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.25)
            project(shaders NONE)
            include({ROOT}/cmake/umber_add_shaders.cmake)
            umber_add_shaders(s SOURCES app/main.wesl other/main.wgsl app/gated.wesl
              FEATURES WIDE PACKAGES lib=lib CONSTANTS N=2 OUTPUT_VARIABLE outputs)
            file(WRITE ${{CMAKE_BINARY_DIR}}/outputs "${{outputs}}")""")
        self.call(["cmake", "-B", "the build", "-G", "Ninja", f"-DUMBER_EXECUTABLE={UMBER}"])
        self.assertIn("other/main.b.spv", self.read("the build/outputs").decode())
        self.assertEqual(self.build(), ["app/main", "gated", "other/main"])
        self.assertEqual(self.files("the build/s.out"), ["app", "gated.spv", "other"])
        self.assertEqual(self.files("the build/s.out/other"), ["main.a.spv", "main.b.spv"])
        self.build()  # The guess at the outputs of gated.wesl was wrong.
        self.assertIn("s.out/gated.spv", self.read("the build/outputs").decode())
        self.assertEqual(self.build(), [])
        self.write("app/util.wesl", "const size = 2;")
        self.assertEqual(self.build(), ["app/main"])
        self.write("lib/package.wesl", "const n = 3;")
        self.assertEqual(self.build(), ["gated"])

# SPDX-License-Identifier: Apache-2.0
"""The flags -W and --fix."""

import subprocess

from support import UMBER, FolderTest


class LintFlagsTest(FolderTest):
    def umber(self, *arguments: str) -> tuple[int, str]:
        result = subprocess.run([UMBER, "--format", "none", *arguments], cwd=self.folder,
                                stdin=subprocess.DEVNULL, capture_output=True, text=True)
        return result.returncode, result.stderr

    def test_lints_are_off_until_they_are_named(self) -> None:
        self.write("a.wgsl", "@compute @workgroup_size(512) fn main() { let x = 1; }")
        self.assertEqual(self.umber("a.wgsl", "-Werror"), (0, ""))
        for flags, code, word, count in [(["-W", "workgroup-limit"], 0, "warning:", 1),
                                         (["-Wall"], 0, "warning:", 2),
                                         (["-Wall", "-Werror"], 1, "error:", 2),
                                         (["-Wnonsense"], 2, "loop-counter", 1)]:
            status, errors = self.umber(*flags, "a.wgsl")
            self.assertEqual((status, errors.count(word)), (code, count), errors)

    def test_fix_applies_the_sure_fixes(self) -> None:
        for name in ["a.wgsl", "b.wesl"]:
            self.write(name, "\ufeffvar<private> h: f16\r\nvar<workgroup> n: atomic<u32>;\r\n"
                             "fn f() -> u32 { return n; }")
            self.assertEqual(self.umber("--fix", name), (0, f"{name}: applied 3 fixes\n"))
            self.assertEqual(self.read(name).decode(),
                             "\ufeffenable f16;\r\nvar<private> h: f16;\r\n"
                             "var<workgroup> n: atomic<u32>;\r\n"
                             "fn f() -> u32 { return atomicLoad(&n); }")

    def test_fix_leaves_guesses_to_the_author(self) -> None:
        source = b"const color = 1.5f; const a = colour; const b: i32 = color;"
        self.write("a.wgsl", source)
        self.assertEqual(self.umber("--fix", "a.wgsl")[0], 1)
        self.assertEqual(self.read("a.wgsl"), source)
        self.assertEqual(self.umber("--fix", "-")[0], 2)

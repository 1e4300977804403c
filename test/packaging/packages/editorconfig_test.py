# SPDX-License-Identifier: Apache-2.0
"""The packages match .editorconfig's sections with code of their own, as Debian's library does."""

import ctypes
from pathlib import Path

from platforms import X86_64, PackageTest

PATTERNS = r"""
    * *.wgsl a*.wgsl ?.wgsl a?b.wgsl a**.wgsl /a.wgsl a/*.wgsl a/**.wgsl a/**/c.wgsl **/c.wgsl
    b/c.wgsl [ab].wgsl [!ab].wgsl [a-c]*.wgsl [-a].wgsl [\-c].wgsl a[/]b.wgsl [a.wgsl \[a].wgsl
    {a,b}.wgsl a{,b}.wgsl {a,{b,c}}.wgsl {a/b,c}.wgsl *.{wgsl,wesl} {a}.wgsl {}.wgsl {a,b.wgsl
    {a\,b,c}.wgsl {*b,[1-3]}.wgsl {3..12}.wgsl {-3..3}.wgsl {a..c}.wgsl é.wgsl a,b.wgsl a+.wgsl
""".split()
NAMES = "a b c ab a-b a,b a+ - é [a] {a} {} {a,b 3 12 13 03 -2 a/b a/c a/b/c a/x/y/c b/c".split()
SOURCE = "fn f(){_=1;_=2;}"


def has_a_setting(path: Path) -> bool:
    library = ctypes.CDLL("libeditorconfig.so")
    library.editorconfig_handle_init.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(library.editorconfig_handle_init())
    library.editorconfig_parse(bytes(path), handle)
    count: int = library.editorconfig_handle_get_name_value_count(handle)
    library.editorconfig_handle_destroy(handle)
    return count > 0


class EditorConfigTest(PackageTest):
    def indented_by_tabs(self, folder: str, pattern: str, names: list[str]) -> list[str]:
        self.write(f"{folder}/.editorconfig", f"root = true\n[{pattern}]\nindent_style = tab\n")
        for name in names:
            self.write(f"{folder}/{name}.wgsl", SOURCE)
        self.succeed(*X86_64.command("umber-format"), "-i", folder)
        return [name for name in names if b"\t" in self.read(f"{folder}/{name}.wgsl")]

    def test_each_kind_of_pattern(self) -> None:
        for index, pattern in enumerate(PATTERNS):
            folder = f"[{index}]{{a,b}}*"  # The name of a folder is no pattern.
            found = self.indented_by_tabs(folder, pattern, NAMES)
            expected = [n for n in NAMES if has_a_setting(self.folder / folder / f"{n}.wgsl")]
            with self.subTest(pattern):
                self.assertEqual(found, expected)

    def test_hostile_patterns(self) -> None:
        names = ["a" * 200, "a" * 199 + "b"]
        for start in "*a" * 100, "{,a}" * 900, "{," * 1300 + "*" + "}" * 1300:
            self.assertEqual(self.indented_by_tabs("in", start + "b.wgsl", names), names[1:])

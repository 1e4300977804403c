# SPDX-License-Identifier: Apache-2.0
"""What each archive holds works where it is unpacked, and so does the .deb."""

import json
import re
import shutil
from typing import Any

from platforms import AARCH64, GOOD, WINDOWS, X86_64, PackageTest, Platform, package
from support import ROOT

SYSTEM_LIBRARY = r"lib[cm]\.so\.6|ld-linux.*|(KERNEL32|SHLWAPI|USER32|msvcrt)\.dll"
MANIFEST = 'edition = "2026_pre"\nexclude = ["shaders/old_*.wesl"]\n'


class Archive(PackageTest):
    platform: Platform

    def test_the_command(self) -> None:
        self.check_command(*self.platform.command("umber"))

    def test_streams_carry_bytes_unchanged(self) -> None:
        source = GOOD.replace("\n", "\r\n").encode() + b"// \x1a\n" + b"const last = 1;\n"
        for form in "spirv", "wgsl":
            result = self.call(*self.platform.command("umber"), "-", "-f", form, stdin=source)
            self.write("a.wgsl", source)
            self.succeed(*X86_64.command("umber"), "a.wgsl", "-f", form, "-o", "expected")
            self.assertEqual(result, (0, self.read("expected"), ""))

    def test_files_that_cannot_be_used(self) -> None:
        self.write("a.wgsl", GOOD)
        for arguments, message in [
            ("nichts.wgsl -f msl", "cannot read 'nichts.wgsl': No such file or directory"),
            ("a.wgsl -o ./a.wgsl", "the output './a.wgsl' would replace the input"),
            ("a.wgsl -o no/a.spv", "cannot write 'no/a.spv': No such file or directory"),
            ("a.wgsl -f msl -o .", "cannot write '.': Is a directory"),
        ]:
            result = self.call(*self.platform.command("umber"), *arguments.split())
            self.assertEqual(result.status, 2)
            self.assertIn(message, result.errors)
        self.assertEqual(self.files(), ["a.wgsl"])

    def write_project(self) -> None:
        self.write("é/wesl.toml", MANIFEST)
        self.write("é/shaders/光/sun.wesl", "const power = 2.5;")
        self.write("é/shaders/old_sun.wesl", "const power = 1.5;")
        use = "@fragment fn main() -> @location(0) f32 { return package::%s::power; }"
        self.write("é/shaders/main.wesl", use % "光::sun")
        self.write("é/shaders/stale.wesl", use % "old_sun")

    def test_a_project(self) -> None:
        self.write_project()
        umber = self.platform.command("umber")
        self.succeed(*umber, "é/shaders/main.wesl", "-o", "main.metal", "--depfile", "main.d")
        self.assertIn(b"2.5", self.read("main.metal"))
        self.assertIn("é/shaders/光/sun.wesl", self.read("main.d").decode().split())
        self.assertIn("is left out by", self.call(*umber, "é/shaders/stale.wesl").errors)

    def test_named_packages_and_an_output_folder(self) -> None:
        self.write("光/sun.wesl", "const power = 2.5;")
        for folder in "é", "ж":
            self.write(f"{folder}/a.wesl", "@fragment fn main() { _ = lib::sun::power; }")
        flags = "--package lib=光 -f msl --output-dir 出".split()
        self.succeed(*self.platform.command("umber"), "é/a.wesl", "ж/a.wesl", *flags)
        self.assertEqual(self.read("出/é/a.metal"), self.read("出/ж/a.metal"))

    def test_the_formatter(self) -> None:
        self.write("é/.editorconfig", "root = true\n[*.{wgsl,wesl}]\nindent_size = 3\n")
        self.write("é/光/a.wgsl", "fn f(){let a=1;return;}")
        self.succeed(*self.platform.command("umber-format"), "-i", "é")
        self.assertEqual(self.read("é/光/a.wgsl"), b"fn f() {\n   let a = 1;\n   return;\n}\n")

    def test_the_language_server(self) -> None:
        self.write_project()
        drive = "file:///Z%3A/" if self.platform is WINDOWS else "file:///"
        folder = (self.folder / "é/shaders").as_uri().replace("file:///", drive)
        text = "const a: u32 = package::光::sun::power;"
        document = {"uri": f"{folder}/main.wesl", "text": text, "version": 1}
        place = {"textDocument": document, "position": {"line": 0, "character": len(text) - 3}}
        messages: list[dict[str, Any]] = [
            {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
            {"method": "textDocument/didOpen", "params": {"textDocument": document}},
            {"id": 2, "method": "textDocument/definition", "params": place},
            {"id": 3, "method": "shutdown"},
            {"method": "exit"},
        ]
        bodies = [json.dumps(message).encode() for message in messages]
        stdin = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
        output = self.succeed(*self.platform.command("umber-lsp"), stdin=stdin)
        replies = "\n".join(re.split(r"Content-Length: \d+\r\n\r\n", output))
        self.assertRegex(replies, r'"diagnostics":\[\{.*"severity":1')
        self.assertRegex(replies, rf'"id":2,.*"uri":"{re.escape(folder)}/%E5%85%89/sun\.wesl"')

    def test_only_the_systems_libraries_are_needed(self) -> None:
        files = [*self.platform.prefix.glob("bin/*"), *self.platform.prefix.glob("lib/*.so")]
        self.assertEqual(len(files), 4)
        for file in files:
            needed = re.findall(r"(?:NEEDED|DLL Name:) +(\S+)", self.succeed("objdump", "-p", file))
            self.assertTrue(needed)
            self.assertEqual([n for n in needed if not re.fullmatch(SYSTEM_LIBRARY, n)], [])

    def test_the_static_library(self) -> None:
        flags = [f"-DUMBER_EXECUTABLE={X86_64.command('umber')[0]}"]
        if self.platform is not X86_64:
            flags += [
                f"--toolchain={ROOT}/cmake/toolchains/{self.platform.name}.cmake",
                f"-DCMAKE_CROSSCOMPILING_EMULATOR={';'.join(self.platform.emulator)}",
                "-DCMAKE_EXE_LINKER_FLAGS=-static",
            ]
        self.check_embedding(self.platform.prefix, *flags)

    def test_the_shared_library_from_c(self) -> None:
        prefix = self.platform.prefix
        program = f"./embed{self.platform.suffix}"
        self.succeed(
            self.platform.compiler, ROOT / "samples/embed/embed.c", f"-I{prefix}/include",
            f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lumber_c", "-o", program,
        )
        for library in prefix.glob("bin/*.dll"):
            shutil.copy(library, self.folder)
        self.succeed(*self.platform.emulator, program)

    def test_spirv_tools_are_built_in(self) -> None:
        result = self.call(*self.platform.command("umber"), "-", "--validate", stdin=GOOD.encode())
        if self.platform is WINDOWS and "has no SPIRV-Tools" in result.errors:
            self.skipTest("tools/package --quick leaves SPIRV-Tools out for Windows")
        self.assertEqual((result.status, result.errors), (0, ""))
        self.assertIn(b"OpEntryPoint GLCompute", result.output)


class X86Test(Archive):
    platform = X86_64


class Aarch64Test(Archive):
    platform = AARCH64


class WindowsTest(Archive):
    platform = WINDOWS

    def test_backslashes_and_drives(self) -> None:
        self.write("a.b/x.wgsl", GOOD)
        self.write("c/x.wgsl", GOOD)
        absolute = "Z:" + str(self.folder / "c/x.wgsl").replace("/", "\\")
        umber = WINDOWS.command("umber")
        self.succeed(*umber, "a.b\\x.wgsl", absolute, "-f", "hlsl", "--output-dir", "out\\put")
        self.assertEqual(self.read("out/put/a.b/x.hlsl"), self.read("out/put/c/x.hlsl"))
        self.succeed(*umber, absolute, "-f", "spirv", "-o", "NUL")
        self.assertEqual(self.files(), ["a.b", "c", "out"])

    def test_outputs_that_differ_in_case_alone(self) -> None:
        self.write("a.wgsl", "@fragment fn main() {} @fragment fn Main() {}")
        result = self.call(*WINDOWS.command("umber"), "a.wgsl", "-o", "a.spv")
        self.assertIn("differs from another output only in case", result.errors)
        self.assertEqual((result.status, self.files()), (2, ["a.wgsl"]))


del Archive  # It has no platform of its own.


class DebTest(PackageTest):
    def setUp(self) -> None:
        super().setUp()
        self.succeed("dpkg-deb", "--extract", package("*.deb"), "root")
        self.usr = self.folder / "root/usr"

    def test_it_needs_only_libc(self) -> None:
        needs = self.succeed("dpkg-deb", "--field", package("*.deb"), "Depends")
        self.assertRegex(needs, r"\Alibc6 \([^,]*\Z")
        self.assertIn("Inst umber", self.succeed("apt-get", "install", "-s", package("*.deb")))

    def test_the_command(self) -> None:
        self.check_command(self.usr / "bin/umber")

    def test_the_manual_and_the_completions_have_every_flag(self) -> None:
        for program in "umber", "umber-format":
            rows = re.findall(r"^  (-\S+)", self.succeed(self.usr / "bin" / program, "-h"), re.M)
            flags = {flag for row in rows for flag in row.split(",")}
            self.assertGreater(len(flags), 5)
            page = self.call("man", "--warnings", "-M", self.usr / "share/man", program)
            self.assertEqual(page.errors, "")
            self.assertLessEqual(flags, set(re.split(r"[\s,]+", page.output.decode())))
            for complete in self.complete_in_bash, self.complete_in_fish:
                self.assertEqual(set(complete(program, program, "-")), flags)

    def test_values_are_completed(self) -> None:
        for complete in self.complete_in_bash, self.complete_in_fish:
            self.assertEqual(complete("umber", "--format", "hl"), ["hlsl", "hlsl-fxc"])
            self.assertEqual(complete("umber", "--diagnostics-format", "js"), ["json"])

    def complete_in_bash(self, program: str, previous: str, word: str) -> list[str]:
        script = (
            f"source root/usr/share/bash-completion/completions/{program}\n"
            f"$(complete -p {program} | grep -o '_umber[a-z_]*') {program} {word} {previous}\n"
            'echo "${COMPREPLY[*]}"'
        )
        return self.succeed("bash", "-c", script).split()

    def complete_in_fish(self, program: str, previous: str, word: str) -> list[str]:
        script = (
            f"source root/usr/share/fish/vendor_completions.d/{program}.fish\n"
            f"complete -C '{program} {previous} {word}'"
        )
        lines = self.succeed("fish", "--no-config", "-c", script).splitlines()
        return [line.split("\t")[0] for line in lines]

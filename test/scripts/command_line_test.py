# SPDX-License-Identifier: Apache-2.0
"""The umber command, as its users call it."""

import json
import os
import pty
import resource
import stat
import subprocess
from typing import Any

from support import UMBER, FolderTest

SPIRV_MAGIC = b"\x03\x02\x23\x07"
KERNEL = """@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
\tdata[i] = 2; // Déjà vu.
}
"""
TWO_KERNELS = """@compute @workgroup_size(1) fn first() {}
@compute @workgroup_size(2) fn second() {}
"""
OVERRIDES = """override gain: f32;
@id(7) override width: u32;
@group(0) @binding(0) var<storage, read_write> data: f32;
@compute @workgroup_size(width) fn main() { data = gain; }
"""
BROKEN = "fn f() {\n  let a = missing;\n}\n"


class CommandTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.wgsl", KERNEL)

    def umber(self, arguments: str, code: int = 0, **extra: Any) -> tuple[bytes, str]:
        """Runs the command and checks its exit code. Returns standard output and error."""
        extra = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **extra}
        run = subprocess.run([UMBER, *arguments.split()], cwd=self.folder, timeout=60, **extra)
        errors = (run.stderr or b"").decode()
        self.assertEqual(run.returncode, code, f"umber {arguments}\n{errors}")
        return run.stdout, errors

    def on_terminal(self, arguments: str, code: int, **environment: str) -> bytes:
        """Runs the command with both outputs on a terminal, and returns what it shows."""
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.umber(arguments, code, stdout=terminal, stderr=terminal, env=environment)
        os.write(terminal, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(screen, 4096)
        return shown


class FlagsTest(CommandTest):
    def test_version_and_help(self) -> None:
        self.assertRegex(self.umber("--version")[0], rb"^umber \d+\.\d+\.\d+\n$")
        self.assertIn(b"--disable-robustness", self.umber("--help")[0])

    def test_wrong_calls_exit_2_and_name_the_cause(self) -> None:
        for arguments, cause in [
            ("", "no input"),
            ("a.wgsl --nonsense", "--nonsense"),
            ("a.wgsl --format dxil", "unknown format 'dxil'"),
            ("a.wgsl -o a.txt", "--format"),
            ("a.wgsl --overrides gain", "NAME=NUMBER"),
            ("a.wgsl --overrides gain=loud", "'loud'"),
            ("a.wgsl --sample-mask -1", "sample_mask"),
            ("a.wgsl --spirv-version 1.9", "1.9"),
            ("a.wgsl --allowed-extensions f17", "'f17'"),
            ("a.wgsl a.wgsl", "--output-dir"),
            ("a.wgsl -o a.spv --output-dir out", "excludes"),
            ("a.wgsl -o a.wgsl", "would replace the input"),
            ("a.wgsl -o missing/a.spv", "No such file"),
            ("a.wgsl -f spirv -o .", "Is a directory"),
            ("missing.wgsl", "No such file"),
            (".", "Is a directory"),
            ("/dev/zero", "too large"),
        ]:
            with self.subTest(arguments):
                output, errors = self.umber(arguments, 2)
                self.assertEqual(output, b"")
                self.assertIn(cause, errors)
        self.assertEqual(self.files(), ["a.wgsl"])
        self.assertEqual(self.read("a.wgsl"), KERNEL.encode())

    def test_format_follows_the_extension_unless_given(self) -> None:
        for flags, mark in [
            ("-o b.spv", SPIRV_MAGIC),
            ("-o b.spvasm", b"OpEntryPoint"),
            ("-o b.metal", b"metal_stdlib"),
            ("-o b.hlsl", b"numthreads"),
            ("-o b.glsl", b"#version 310 es"),
            ("-o b.comp --glsl-version 460", b"#version 460"),
            ("-o b.wgsl", b"@compute"),
            ("-o c.spv --format hlsl-fxc", b"numthreads"),
            ("-o c.txt -f ast", b"array<f32>"),
        ]:
            with self.subTest(flags):
                self.umber(f"a.wgsl {flags}")
                self.assertIn(mark, self.read(flags.split()[1]))

    def test_validate(self) -> None:
        self.assertEqual(self.umber("a.wgsl --validate")[1], "")
        self.assertEqual(self.umber("a.wgsl --validate -f wgsl")[1], "")
        self.assertIn("[not-validated]", self.umber("a.wgsl --validate -f msl")[1])

    def test_switches(self) -> None:
        safe = self.umber("a.wgsl")[0]
        self.assertNotEqual(self.umber("a.wgsl --disable-robustness")[0], safe)
        self.assertEqual(self.umber("a.wgsl --disable-robustness=false")[0], safe)

    def test_overrides(self) -> None:
        self.write("b.wgsl", OVERRIDES)
        output = self.umber("b.wgsl --overrides gain=-0.0,7=12")[0]
        self.assertIn(b"LocalSize 12 1 1", output)
        self.assertIn(b"%float -0", output)
        self.assertEqual(self.umber("b.wgsl --overrides gain=-0.0 --overrides 7=12")[0], output)
        self.umber("b.wgsl --overrides gain=1e+30,7=1")
        for wrong in ["gain=1e+300,7=1", "gain=1", "gain=1,7=0", "gain=1,7=1,other=1"]:
            with self.subTest(wrong):
                self.umber(f"b.wgsl --overrides {wrong}", 1)
                self.umber(f"b.wgsl --overrides {wrong} --format none", 1)

    def test_allowed_extensions(self) -> None:
        self.write("b.wgsl", "enable f16;")
        self.umber("b.wgsl -f none")
        self.umber("b.wgsl -f none --allowed-extensions subgroups,f16")
        self.umber("b.wgsl -f none --allowed-extensions subgroups", 1)

    def test_options_file(self) -> None:
        self.write("b.wgsl", OVERRIDES)
        mapping = {"source": {"group": 0, "binding": 0}, "target": {"group": 3, "binding": 9}}
        options = {"bindings": [mapping], "overrides": {"gain": 1, "7": 4}, "sample_mask": None}
        self.write("o.json", json.dumps(options))
        output = self.umber("b.wgsl --options o.json")[0]
        for text in [b"DescriptorSet 3", b"Binding 9", b"LocalSize 4 1 1"]:
            self.assertIn(text, output)
        self.assertIn(b"LocalSize 5 1 1", self.umber("b.wgsl --overrides 7=5 --options o.json")[0])
        self.write("o.json", '{"target": "msl"}')
        self.assertIn(b"metal_stdlib", self.umber("a.wgsl --options o.json")[0])

    def test_wrong_options_files(self) -> None:
        for text, cause in [
            ('{"nonsense": []}', "unknown option 'nonsense'"),
            ('{"bindings": [{"source": {"grop": 1}}]}', "'bindings.0.source.grop'"),
            ('{"immediate_size": 1.5}', "'1.5'"),
            ('{"minify": 1}', "true or false"),
            ('{"allowed_extensions": [1]}', "string"),
            ("[]", "object"),
            ("{", "parse error"),
            ('{"bindings":' + "[" * 100000, "too deeply"),
        ]:
            with self.subTest(cause):
                self.write("o.json", text)
                self.assertIn(cause, self.umber("a.wgsl --options o.json", 2)[1])


class InputTest(CommandTest):
    def test_shaders_as_people_save_them(self) -> None:
        expected = self.umber("a.wgsl -f spirv")[0]
        self.assertTrue(expected.startswith(SPIRV_MAGIC))
        for text in ["\ufeff" + KERNEL, KERNEL.replace("\n", "\r\n"), KERNEL.rstrip()]:
            self.write("café.wgsl", text)
            self.assertEqual(self.umber("café.wgsl -f spirv")[0], expected)
            self.assertEqual(self.umber("- -f spirv", input=text.encode())[0], expected)

    def test_other_encodings_are_named(self) -> None:
        names = {"utf-16": "UTF-16", "utf-16-le": "UTF-16", "latin-1": "Latin-1"}
        for encoding, name in names.items():
            with self.subTest(encoding):
                self.assertIn(name, self.umber("-", 1, input=KERNEL.encode(encoding))[1])

    def test_entry_points(self) -> None:
        self.write("b.wgsl", TWO_KERNELS)
        self.umber("b.wgsl -o out.spv")
        self.assertEqual(self.files(), ["a.wgsl", "b.wgsl", "out.first.spv", "out.second.spv"])
        second = self.umber("b.wgsl -f spirv --entry-point second")[0]
        self.assertEqual(second, self.read("out.second.spv"))
        self.assertEqual(self.umber("b.wgsl -f hlsl")[0].count(b"// Entry point: "), 2)
        self.assertIn("--entry-point", self.umber("b.wgsl -f spirv", 2)[1])
        self.umber("b.wgsl -f spirv -o /dev/null")
        self.assertIn("third", self.umber("b.wgsl --entry-point third", 1)[1])

    def test_no_entry_point(self) -> None:
        self.assertEqual(self.umber("- -f none", input=b""), (b"", ""))
        self.umber("- --parse-only", input=b"const a = 1;")
        self.assertIn("entry point", self.umber("-", 1, input=b"const a = 1;")[1])

    def test_truncated_spirv(self) -> None:
        self.write("b.spv", self.umber("a.wgsl -f spirv")[0][:26])
        self.assertIn("[invalid-spirv]", self.umber("b.spv", 1)[1])


class DiagnosticsTest(CommandTest):
    def test_plain(self) -> None:
        self.write("b.wgsl", BROKEN)
        output, errors = self.umber("b.wgsl", 1)
        self.assertEqual(output, b"")
        self.assertRegex(errors, r"^b\.wgsl:2:11: error: .*\n  let a = missing;\n {10}\^{7}\n")

    def test_json(self) -> None:
        self.write("b.wgsl", BROKEN)
        [error] = json.loads(self.umber("b.wgsl --diagnostics-format json", 1)[1])
        start = error["range"]["start"]
        self.assertEqual((error["severity"], error["file"]), ("error", "b.wgsl"))
        self.assertEqual((start["line"], start["column"]), (2, 11))
        self.assertEqual(json.loads(self.umber("a.wgsl --diagnostics-format json")[1]), [])
        [error] = json.loads(self.umber("c.wgsl --diagnostics-format json", 2)[1])
        self.assertEqual(error["code"], "command-line")

    def test_colour(self) -> None:
        self.write("b.wgsl", BROKEN)
        self.assertIn(b"\x1b[1;31merror", self.on_terminal("b.wgsl", 1))
        self.assertNotIn(b"\x1b", self.on_terminal("b.wgsl", 1, NO_COLOR="1"))
        self.assertNotIn(b"\x1b", self.on_terminal("b.wgsl --color off", 1))
        self.assertIn("\x1b", self.umber("b.wgsl --color on", 1)[1])


class OutputTest(CommandTest):
    def test_a_failed_run_leaves_the_old_output(self) -> None:
        self.write("b.wgsl", BROKEN)
        self.write("c.wgsl", TWO_KERNELS.replace("(2)", "(n)") + "override n: u32;")
        self.write("out.spv", "old")
        self.umber("b.wgsl -o out.spv", 1)
        self.umber("c.wgsl -o out.spv", 1)

        def limit_file_size() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

        errors = self.umber("a.wgsl -o out.spv", 2, preexec_fn=limit_file_size)[1]
        self.assertIn("cannot write 'out.spv'", errors)
        self.assertEqual(self.read("out.spv"), b"old")
        self.assertEqual(self.files(), ["a.wgsl", "b.wgsl", "c.wgsl", "out.spv"])

    def test_full_disk_and_closed_pipe(self) -> None:
        self.assertIn("No space left", self.umber("a.wgsl -o /dev/full", 2)[1])
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertIn("Broken pipe", self.umber("a.wgsl", 2, stdout=writer)[1])

    def test_links_and_permissions_survive(self) -> None:
        real = self.write("real/out.spv", "old")
        real.chmod(0o640)
        (self.folder / "link.spv").symlink_to("real/out.spv")
        (self.folder / "real/dangling.spv").symlink_to("new.spv")
        (self.folder / "loop.spv").symlink_to("loop.spv")
        self.umber("a.wgsl -o link.spv")
        self.umber("a.wgsl -o real/dangling.spv")
        self.umber("a.wgsl -o loop.spv", 2)
        self.assertTrue((self.folder / "link.spv").is_symlink())
        self.assertTrue(real.read_bytes().startswith(SPIRV_MAGIC))
        self.assertEqual(self.read("real/new.spv"), real.read_bytes())
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o640)

    def test_streams_are_written_in_place(self) -> None:
        expected = self.umber("a.wgsl")[0]
        for name in ["-", "/dev/stdout", "/dev/fd/1"]:
            with self.write("log", "old").open("ab") as log:
                self.umber(f"a.wgsl -o {name}", stdout=log)
            self.assertEqual(self.read("log"), b"old" + expected)
        os.mkfifo(self.folder / "pipe.spvasm")
        reader = os.open(self.folder / "pipe.spvasm", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.umber("a.wgsl -o pipe.spvasm")
        self.assertEqual(os.read(reader, 1 << 16), expected)

    def test_no_binary_on_a_terminal(self) -> None:
        self.assertIn(b"not for a terminal", self.on_terminal("a.wgsl -f spirv", 2))


class BatchTest(CommandTest):
    def test_bad_shaders_do_not_stop_the_rest(self) -> None:
        names = [f"s{i:02}.wgsl" for i in range(40)]
        for i, name in enumerate(names):
            self.write(name, KERNEL if i % 4 else BROKEN)
        flags = "-f spirv --output-dir out/deep -j 4 --diagnostics-format json"
        errors = json.loads(self.umber(f"{' '.join(names)} {flags}", 1)[1])
        self.assertEqual([error["file"] for error in errors], names[::4])
        self.assertEqual(self.files("out/deep"), [f"s{i:02}.spv" for i in range(40) if i % 4])
        self.assertEqual(self.read("out/deep/s39.spv"), self.umber("a.wgsl -f spirv")[0])

    def test_outputs_never_collide(self) -> None:
        self.write("other/a.wgsl", KERNEL)
        self.assertIn("would both", self.umber("a.wgsl other/a.wgsl --output-dir out", 2)[1])
        self.write("b.wgsl", TWO_KERNELS)
        self.write("b.first.wgsl", KERNEL)
        self.assertIn("another input", self.umber("b.wgsl b.first.wgsl --output-dir out", 2)[1])

    def test_progress_is_for_terminals(self) -> None:
        self.write("b.wgsl", KERNEL)
        self.assertIn(b"[2/2]", self.on_terminal("a.wgsl b.wgsl --output-dir out", 0))
        self.assertEqual(self.umber("a.wgsl b.wgsl --format none"), (b"", ""))

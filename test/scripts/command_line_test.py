# SPDX-License-Identifier: Apache-2.0
"""The umber command, as its users call it."""

import json
import os
import pty
import stat
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from support import UMBER, FolderTest, limit_file_size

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
ACCENTS = """// Déjà vu.
struct Größe { é: f32 }
@group(0) @binding(0) var<storage, read_write> données: Größe;
@compute @workgroup_size(1) fn écrire() {
    données.é = 2;
}
"""
FORMATS = """spirv spvasm msl hlsl hlsl-fxc glsl wgsl ast lowered reflection descriptor-map
    integration-header host""".split()
BROKEN = "fn f() {\n  let a = missing;\n}\n"


def as_people_save(text: str) -> dict[str, str]:
    return {
        "byte order mark": "\ufeff" + text,
        "CRLF": text.replace("\n", "\r\n"),
        "tabs": text.replace("    ", "\t"),
        "no last newline": text.rstrip(),
    }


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
            ("a.wgsl --disable-robustness=flase", "--disable-robustness"),
            ("a.wgsl --format dxil", "unknown format 'dxil'"),
            ("a.wgsl -o a.txt", "--format"),
            ("a.wgsl --overrides gain", "NAME=NUMBER"),
            ("a.wgsl --overrides gain=loud", "'loud'"),
            ("a.wgsl --sample-mask -1", "sample_mask"),
            ("a.wgsl --spirv-version 1.9", "1.9"),
            ("a.wgsl --allowed-extensions f17", "'f17'"),
            ("a.wgsl --stop-after index-clamps", "--format lowered"),
            ("a.wgsl -f lowered --stop-after nonsense", "index-clamps"),
            ("a.wgsl -f lowered --target wgsl", "not lowered"),
            ("a.wgsl a.wgsl", "--output-dir"),
            ("a.wgsl -o a.spv --output-dir out", "excludes"),
            ("a.wgsl -o a.wgsl", "would replace the input"),
            ("a.wgsl -o missing/a.spv", "No such file"),
            ("a.wgsl -f spirv -o .", "Is a directory"),
            ("a.wgsl -f host -o .", "Is a directory"),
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

    def test_lowered(self) -> None:
        whole = self.umber("a.wgsl -f lowered --target hlsl")[0]
        self.assertNotEqual(self.umber("a.wgsl -f lowered")[0], whole)
        clamped = self.umber("a.wgsl -f lowered --target hlsl --stop-after index-clamps")[0]
        self.assertIn(b"min(", clamped)
        self.assertNotEqual(clamped, whole)
        self.write("b.wgsl", TWO_KERNELS)
        self.assertEqual(self.umber("b.wgsl -f lowered")[0].count(b"// Entry point: "), 2)
        self.assertNotIn(b"first", self.umber("b.wgsl -f lowered --entry-point second")[0])

    def test_switches(self) -> None:
        safe = self.umber("a.wgsl")[0]
        self.assertNotEqual(self.umber("a.wgsl --disable-robustness")[0], safe)
        self.assertEqual(self.umber("a.wgsl --disable-robustness=false")[0], safe)
        last_wins = "a.wgsl --disable-robustness --disable-robustness --disable-robustness=false"
        self.assertEqual(self.umber(last_wins)[0], safe)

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
        self.assertIn(b"numthreads", self.umber("a.wgsl --options o.json --target hlsl")[0])
        self.write("o.json", '{"target": "glsl", "glsl_version": 450}')
        self.assertIn(b"310 es", self.umber("a.wgsl --options o.json --glsl-version 310es")[0])
        self.assertIn("options file", self.umber("a.wgsl --options o.json -o o.json", 2)[1])

    def test_very_many_overrides(self) -> None:
        names = [f"o{i}" for i in range(65536)]
        kernel = "@compute @workgroup_size(o0, o65535) fn main() {}"
        self.write("b.wgsl", "".join(f"override {name}: u32;" for name in names) + kernel)
        self.write("o.json", json.dumps({"overrides": dict.fromkeys(names, 2)}))
        flags = "".join(f" --overrides {name}=3" for name in names[:10000])
        self.assertIn(b"LocalSize 3 2 1", self.umber(f"b.wgsl --options o.json{flags}")[0])

    def test_wrong_options_files(self) -> None:
        for text, cause in [
            ('{"nonsense": []}', "unknown option 'nonsense'"),
            ('{"bindings": [{"source": {"grop": 1}}]}', "'bindings.0.source.grop'"),
            ('{"immediate_size": 1.5}', "'1.5'"),
            ('{"minify": 1}', "true or false"),
            ('{"allowed_extensions": [1]}', "string"),
            ('{"immediate_size": 1e999}', "o.json: number overflow"),
            ("[]", "object"),
            ("{", "o.json: parse error at line 1"),
            ('{"bindings":' + "[" * 100000, "too deeply"),
        ]:
            with self.subTest(cause):
                self.write("o.json", text)
                self.assertIn(cause, self.umber("a.wgsl --options o.json", 2)[1])


class InputTest(CommandTest):
    def test_shaders_as_people_save_them(self) -> None:
        for form in FORMATS:
            self.write("café.wgsl", ACCENTS)
            expected = self.umber(f"café.wgsl -f {form}")[0]
            self.assertTrue(expected)
            for name, text in as_people_save(ACCENTS).items():
                with self.subTest(name, form=form):
                    self.write("été/café.wgsl", text)
                    output = self.umber(f"été/café.wgsl -f {form}")[0]
                    if form == "host":  # It holds the source, indented as it was.
                        output = output.replace(b"\\011", b"    ")
                    self.assertEqual(output, expected)

    def test_the_same_on_standard_input_and_in_a_batch(self) -> None:
        expected = self.umber("- -f spirv", input=ACCENTS.encode())[0]
        self.assertTrue(expected.startswith(SPIRV_MAGIC))
        texts = {f"é{i}": text for i, text in enumerate(as_people_save(ACCENTS).values())}
        for stem, text in texts.items():
            self.write(f"{stem}.wgsl", text)
            self.assertEqual(self.umber("- -f spirv", input=text.encode())[0], expected)
        self.umber(" ".join(f"{stem}.wgsl" for stem in texts) + " -f spirv --output-dir été")
        self.assertEqual([self.read(f"été/{stem}.spv") for stem in texts], [expected] * len(texts))

    def test_options_files_as_people_save_them(self) -> None:
        self.write("b.wgsl", ACCENTS + TWO_KERNELS)
        expected = self.umber("b.wgsl --entry-point écrire")[0]
        for name, text in as_people_save('{\n    "entry_point": "écrire"\n}\n').items():
            with self.subTest(name):
                self.write("é.json", text)
                self.assertEqual(self.umber("b.wgsl --options é.json")[0], expected)

    def test_other_encodings_are_named(self) -> None:
        for encoding in ["utf-16", "utf-16-le", "utf-16-be", "latin-1"]:
            name = "Latin-1" if encoding == "latin-1" else "UTF-16"
            with self.subTest(encoding):
                self.assertIn(name, self.umber("-", 1, input=KERNEL.encode(encoding))[1])
                self.write("b.wgsl", ACCENTS.encode(encoding))
                errors = self.umber("a.wgsl b.wgsl --output-dir out", 1)[1]
                self.assertRegex(errors, f"^b.wgsl.*{name}")
                self.write("o.json", '{"file_name": "café"}'.encode(encoding))
                self.assertRegex(self.umber("a.wgsl --options o.json", 2)[1], f"o.json.*{name}")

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

    def test_a_few_failing_entry_points_end_the_run(self) -> None:
        kernel = "override n{0}: u32; @compute @workgroup_size(n{0}) fn k{0}() {{}}"
        errors = self.umber("-", 1, input="".join(map(kernel.format, range(6))).encode())[1]
        self.assertEqual(errors.count("[missing-override]"), 4)
        self.assertIn("from 'k4' on were not tried", errors)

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
        for wrong in ["c.wgsl", "a.wgsl --nonsense", "a.wgsl -j 0", "a.wgsl --minify=maybe"]:
            [error] = json.loads(self.umber(f"{wrong} --diagnostics-format json", 2)[1])
            self.assertEqual(error["code"], "command-line")

    def test_the_name_for_debug_information_is_not_that_of_diagnostics(self) -> None:
        self.assertIn(b'OpString "a.wgsl"', self.umber("a.wgsl --debug-info")[0])
        self.assertIn(b'OpString "c"', self.umber("a.wgsl --debug-info --file-name c")[0])
        self.write("b.wgsl", "const a = 1; const a = 2;")
        [error] = json.loads(self.umber("b.wgsl --file-name c --diagnostics-format json", 1)[1])
        self.assertEqual((error["file"], error["notes"][0]["file"]), ("b.wgsl", "b.wgsl"))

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
        errors = self.umber("a.wgsl -o out.spv", 2, preexec_fn=limit_file_size(64))[1]
        self.assertIn("cannot write 'out.spv'", errors)
        self.assertEqual(self.read("out.spv"), b"old")
        self.assertEqual(self.files(), ["a.wgsl", "b.wgsl", "c.wgsl", "out.spv"])

    def test_full_disk_and_closed_pipe(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for form in FORMATS:
            with self.subTest(form):
                call = f"a.wgsl -f {form}"
                self.assertIn("No space left", self.umber(f"{call} -o /dev/full", 2)[1])
                self.assertIn("Broken pipe", self.umber(call, 2, stdout=writer)[1])
                errors = self.umber(f"{call} -o out", 2, preexec_fn=limit_file_size(16))[1]
                self.assertIn("File too large", errors)
                self.assertEqual(self.files(), ["a.wgsl"])
        self.assertIn("Broken pipe", self.umber("--help", 2, stdout=writer)[1])

    def test_an_input_gets_all_its_files_or_none(self) -> None:
        self.umber("a.wgsl -f host --output-dir whole")
        header_fits = limit_file_size(len(self.read("whole/a.h")))
        errors = self.umber("a.wgsl -f host --output-dir out", 2, preexec_fn=header_fits)[1]
        self.assertIn("cannot write 'out/a.cpp'", errors)
        self.assertEqual(self.files("out"), [])

    def test_a_name_that_is_too_long_replaces_nothing(self) -> None:
        self.write("b.wgsl", TWO_KERNELS.replace("second", "s" * 300))
        self.write("out.first.spv", "old")
        self.assertIn("name too long", self.umber("b.wgsl -o out.spv", 2)[1])
        self.assertEqual(self.read("out.first.spv"), b"old")

    def test_a_folder_may_share_the_stem_of_the_outputs(self) -> None:
        self.write("kernels/b.wgsl", KERNEL)
        self.umber("kernels/b.wgsl -f host -o kernels")
        self.assertIn(b'#include "kernels.h"', self.read("kernels.cpp"))

    @unittest.skipUnless(os.access("/dev/shm", os.W_OK), "needs /dev/shm")
    def test_a_file_under_dev_names_the_host_class(self) -> None:
        with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
            self.umber(f"a.wgsl -f host -o {folder}/other")
            self.assertIn('#include "other.h"', Path(folder, "other.cpp").read_text())

    def test_streams_that_do_not_block(self) -> None:
        source = KERNEL.replace("data[i] = 2;", "data[i] += 2;" * 5000).encode()

        def unblock() -> None:
            os.set_blocking(0, False)
            os.set_blocking(1, False)

        expected = self.umber("- -f spirv", input=source)[0]
        self.assertGreater(len(expected), 1 << 17)  # More than a pipe holds.
        self.assertEqual(self.umber("- -f spirv", input=source, preexec_fn=unblock)[0], expected)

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

    def test_a_file_that_does_not_fit_does_not_stop_the_rest(self) -> None:
        self.write("b.wgsl", KERNEL.replace("data[i] = 2;", "data[i] += 2;" * 100))
        expected = self.umber("a.wgsl -f spirv")[0]
        call = "b.wgsl a.wgsl -f spirv --output-dir out"
        errors = self.umber(call, 2, preexec_fn=limit_file_size(len(expected)))[1]
        self.assertIn("cannot write 'out/b.spv'", errors)
        self.assertEqual(self.files("out"), ["a.spv"])
        self.assertEqual(self.read("out/a.spv"), expected)

    def test_an_msl_module_is_named_as_metal(self) -> None:
        self.umber("a.wgsl -f msl-module --output-dir out")
        self.assertEqual(self.files("out"), ["a.metal"])

    def test_outputs_never_collide(self) -> None:
        self.write("a.wesl", KERNEL)
        self.assertIn("would both", self.umber("a.wgsl a.wesl --output-dir out", 2)[1])
        self.write("b.wgsl", TWO_KERNELS)
        self.write("b.first.wgsl", KERNEL)
        self.assertIn("another input", self.umber("b.wgsl b.first.wgsl --output-dir out", 2)[1])

    def test_progress_is_for_terminals(self) -> None:
        self.write("b.wgsl", KERNEL)
        self.assertIn(b"[2/2]", self.on_terminal("a.wgsl b.wgsl --output-dir out", 0))
        self.assertEqual(self.umber("a.wgsl b.wgsl --format none"), (b"", ""))

# SPDX-License-Identifier: Apache-2.0
"""Each limit, and each hostile shape for each target, on a 512 KiB stack and in 1 GiB.

Run as a program, it prints the time and memory of the costliest target for each shape.
"""

import json
import os
import resource
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from hostile_shapes import (
    FAILING_KERNEL_SHAPES,
    FRONT_END_SHAPES,
    KERNEL_SHAPES,
    LIMITS,
    OPTION_SHAPES,
    VALID_SHAPES,
    kernels,
)
from support import UMBER, FolderTest

WHOLE_MODULE_FORMATS = "descriptor-map integration-header host".split()
FORMATS = "spirv msl hlsl hlsl-fxc glsl wgsl reflection".split() + WHOLE_MODULE_FORMATS
# Far above what any shape needs: it only keeps a hang from lasting.
CPU_SECONDS = 60


class Outcome(NamedTuple):
    status: int
    codes: set[str]
    usage: resource.struct_rusage


def compile_confined(
    source: str, form: str, *flags: str, kib: int = 1 << 20, whole: bool = False
) -> Outcome:
    limits = f'ulimit -s 512 -v {kib} -t {CPU_SECONDS} && exec "$@"'
    command = [UMBER, "-", "-f", form, "--diagnostics-format", "json"]
    if not whole and form not in WHOLE_MODULE_FORMATS:
        command += ["--entry-point", "main"]
    with tempfile.TemporaryFile() as text, tempfile.TemporaryFile() as errors:
        text.write(source.encode())
        text.seek(0)
        child = subprocess.Popen(
            ["bash", "-c", limits, "bash", *command, *flags],
            stdin=text,
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        report = errors.read().decode()
    diagnostics = json.loads(report) if report.startswith("[") else []
    codes = {item["code"] for item in diagnostics if item["severity"] != "warning"}
    return Outcome(child.returncode, codes, usage)


def compile_for_all(source: str) -> dict[str, Outcome]:
    with ThreadPoolExecutor(2) as pool:
        return dict(zip(FORMATS, pool.map(lambda form: compile_confined(source, form), FORMATS)))


class HostileTest(FolderTest):
    def assert_refused(self, outcome: Outcome, code: str) -> None:
        self.assertEqual(outcome.status, 1)
        self.assertIn(code, outcome.codes)

    def assert_ends(self, outcome: Outcome, code: str) -> None:
        """With no code, it must succeed."""
        if code:
            self.assert_refused(outcome, code)
        else:
            self.assertEqual(outcome.status, 0)

    def test_each_limit_just_below_and_just_above(self) -> None:
        for code, most, source in LIMITS:
            with self.subTest(code):
                self.assertEqual(compile_confined(source(most), "spirv")[:2], (0, set()))
                self.assert_refused(compile_confined(source(most + 1), "spirv"), code)

    def test_output_size(self) -> None:
        # GLSL has no short form for a zero array within a constant.
        def zero_rows(count: int) -> str:
            rows = f"array<array<u32, 20>, {count}>"
            body = f"let r = Rows(1, {rows}());"
            return f"struct Rows {{ n: u32, rows: {rows} }} @fragment fn main() {{ {body} }}"

        self.assertEqual(compile_confined(zero_rows(100_000), "glsl").status, 0)
        self.assert_refused(compile_confined(zero_rows(9_000_000), "glsl"), "output-size")

    def test_running_out_of_memory_is_a_diagnostic(self) -> None:
        source = VALID_SHAPES["buffer types that double"].source()
        for form in "none", "spirv":
            outcome = compile_confined(source, form, "--memory-budget", "1000")
            self.assert_refused(outcome, "memory-budget")
        self.assert_refused(compile_confined(source, "spirv", kib=100_000), "out-of-memory")

    def test_front_end_shapes(self) -> None:
        for name, (code, source) in FRONT_END_SHAPES.items():
            with self.subTest(name):
                self.assert_ends(compile_confined(source(), "none"), code)

    def test_valid_shapes(self) -> None:
        for name, (codes, source) in VALID_SHAPES.items():
            for form, outcome in compile_for_all(source()).items():
                with self.subTest(name, form=form):
                    self.assertEqual(outcome.status, 1 if outcome.codes else 0)
                    self.assertLessEqual(outcome.codes, set(codes.split()))

    def test_shapes_for_one_option(self) -> None:
        for name, (command, (code, source)) in OPTION_SHAPES.items():
            with self.subTest(name):
                self.assert_ends(compile_confined(source(), *command.split()), code)

    def test_host_code_limits_the_work_of_all_kernels(self) -> None:
        for name, (code, source) in {**KERNEL_SHAPES, **FAILING_KERNEL_SHAPES}.items():
            with self.subTest(name):
                text = source()
                self.assert_refused(compile_confined(text, "host"), code)
                # A header with no code in it compiles nothing.
                self.assertEqual(compile_confined(text, "integration-header")[:2], (0, set()))

    def test_the_command_gives_up_on_many_entry_points(self) -> None:
        for name, (code, source) in FAILING_KERNEL_SHAPES.items():
            with self.subTest(name):
                self.assert_refused(compile_confined(source(), "spirv", whole=True), code)

    def test_each_format_limits_the_work_of_all_entry_points(self) -> None:
        compiling = ["spirv", "msl-module", "lowered", "reflection --target hlsl"]
        laying_out = ["layout", "none --limits default"]
        for name, commands in {
            "kernels that share source with no code": compiling,
            "kernels that share a sum of overrides": ["glsl", *laying_out],
            "kernels that fail far into the source": laying_out,
        }.items():
            code, source = (KERNEL_SHAPES | FAILING_KERNEL_SHAPES)[name]
            text = source()
            for command in commands:
                with self.subTest(name, command=command):
                    self.assert_refused(compile_confined(text, *command.split(), whole=True), code)

    def test_checks_of_a_layout_count_its_entries_for_each_entry_point(self) -> None:
        entries = [{"binding": i, "visibility": 4, "sampler": {}} for i in range(1, 2000)]
        entries.append({"binding": 0, "visibility": 4, "buffer": {"type": "storage"}})
        layout = self.write("layout.json", json.dumps({"bindGroupLayouts": [{"entries": entries}]}))
        flags = "--layout", str(layout)
        self.assertEqual(compile_confined(kernels("", 9), "none", *flags, whole=True).status, 0)
        many = compile_confined(kernels("", 9000), "none", *flags, whole=True)
        self.assert_refused(many, "analysis-limit")

    def test_a_large_module_of_small_kernels_is_not_refused(self) -> None:
        body = "var a = 1f;" + "a = a * a + sin(a) / f32(out[u32(a)]);" * 55
        source = "override w = 64;" + kernels(body, 1000, "w")
        self.assertGreater(len(source), 2 << 20)
        for command in "host", "spirv", "lowered", "layout", "none --limits default":
            outcome = compile_confined(source, *command.split(), whole=True)
            self.assertEqual(outcome[:2], (0, set()), command)
        outcome = compile_confined(source, "integration-header", "--target", "wgsl")
        self.assertEqual(outcome[:2], (0, set()))


def print_costs() -> None:
    shapes = VALID_SHAPES | KERNEL_SHAPES | FAILING_KERNEL_SHAPES | FRONT_END_SHAPES
    shapes |= {name: shape for name, (_, shape) in OPTION_SHAPES.items()}
    for name, (_, source) in shapes.items():
        if name in VALID_SHAPES:
            outcomes = compile_for_all(source())
        elif name in OPTION_SHAPES:
            command = OPTION_SHAPES[name][0]
            outcomes = {command: compile_confined(source(), *command.split())}
        else:
            form = "none" if name in FRONT_END_SHAPES else "host"
            outcomes = {form: compile_confined(source(), form)}
        seconds, slowest = max(
            (usage.ru_utime + usage.ru_stime, form) for form, (_, _, usage) in outcomes.items()
        )
        mib = max(outcome.usage.ru_maxrss for outcome in outcomes.values()) >> 10
        codes = " ".join(sorted(outcomes[slowest].codes))
        print(f"{name:42} {seconds:5.2f} s {mib:4} MiB  {slowest} {codes}", flush=True)


if __name__ == "__main__":
    print_costs()

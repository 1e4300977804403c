# SPDX-License-Identifier: Apache-2.0
"""The corpus runner: its checks can fail, and it outlives the cases that it runs."""

import base64
import gzip
import json
import os
import struct
import subprocess
from typing import Any
from unittest import mock

from support import BUILD, ROOT, FolderTest

OUT = "@group(0) @binding(0) var<storage, read_write> out: array<f32>;"
KERNEL = OUT + "override x = 1f; @compute @workgroup_size(1) fn main() { out[1] = x; }"
# GLSL ES has no clip distances.
CLIPS = """enable clip_distances;
    struct Out { @builtin(position) p: vec4f, @builtin(clip_distances) d: array<f32, 1> }
    @vertex fn main() -> Out { return Out(); }"""
PLAIN = "@fragment fn main() -> @location(0) vec4f { return vec4f(); }"
SIZED = "override n = 1; @compute @workgroup_size(n) fn main() {}"


def dispatch(name: str, source: str = KERNEL, **check: Any) -> dict[str, Any]:
    return {
        "id": name,
        "source": source,
        "entry": "main",
        "constants": {"x": 2.5},
        "workgroups": [1, 1, 1],
        "buffers": [{"group": 0, "binding": 0, "usage": "storage", "size": 8}],
        "expect": [{"group": 0, "binding": 0, "offset": 4, **check}],
    }


def pipeline(name: str, size: int, valid: bool) -> dict[str, Any]:
    verdict = {"entry": "main", "stage": "compute", "constants": {"n": size}, "valid": valid}
    return {"id": name, "source": SIZED, "valid": True, "pipeline": verdict}


def f32_bytes(value: float) -> str:
    return base64.b64encode(struct.pack("<f", value)).decode()


class ConformanceTest(FolderTest):
    def run_runner(self, *arguments: str) -> tuple[int, list[str], str]:
        """Gives the exit status, the ids that failed and the last line."""
        command = [str(BUILD / "umber-conformance"), *arguments]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        lines = self.lines = (result.stdout + result.stderr).splitlines()
        failed = [line[5:].split(": ")[0] for line in lines if line.startswith("FAIL ")]
        return result.returncode, sorted(failed), lines[-1]

    def write_cases(self, *cases: dict[str, Any]) -> None:
        lines = "".join(json.dumps(case) + "\n" for case in cases)
        self.write("cases.jsonl.gz", gzip.compress(lines.encode()))

    def test_verdicts(self) -> None:
        self.write_cases(
            {"id": "good", "source": "fn f() {}", "valid": True},
            {"id": "bad", "source": "fn f(", "valid": False},
            {"id": "x-accepted", "source": "fn f() {}", "valid": False},
            {"id": "x-refused", "source": "fn f(", "valid": True},
            {"id": "x-silent", "source": "fn f() {}", "valid": True, "warns": True},
            {"id": "x-unreadable"},
            pipeline("fits", 256, True),
            pipeline("over the limit", 257, False),
            pipeline("empty", 0, False),
            pipeline("x-pipeline", 1, False),
        )
        wrong = ["x-accepted", "x-pipeline", "x-refused", "x-silent", "x-unreadable"]
        self.assertEqual(
            self.run_runner("validate", "."), (1, wrong, "5 passed, 5 failed, 0 skipped")
        )

    def test_values(self) -> None:
        self.write_cases(
            dispatch("bytes", bytes=f32_bytes(2.5)),
            dispatch("ranges", type="f32", values=[[None, 0, 2, 3]]),
            dispatch("anything", type="f16", values=[None, [2, 2.1]]),
            dispatch("x-bytes", bytes=f32_bytes(-2.5)),
            dispatch("x-number", type="f32", values=[2.4]),
            dispatch("x-past the end", type="f32", values=[2.5, None]),
            dispatch("x-nothing") | {"expect": []},
        )
        wrong = ["x-bytes", "x-nothing", "x-number", "x-past the end"]
        self.assertEqual(
            self.run_runner("execute", "."), (1, wrong, "3 passed, 4 failed, 0 skipped")
        )

    def test_wgsl_files(self) -> None:
        self.write("a.wgsl", "// expect: 0 1065353216\n" + KERNEL)
        self.write("b.wgsl", "// expect: error at 2\nfn f(")
        self.write("x1.wgsl", "// expect: 0 1\n" + KERNEL)
        self.write("x2.wgsl", "// expect: error at 1\nfn f(")
        self.write("x3.wgsl", "// expect: \n" + KERNEL)
        wrong = ["./x1.wgsl", "./x2.wgsl", "./x3.wgsl"]
        self.assertEqual(
            self.run_runner("execute", "."), (1, wrong, "2 passed, 3 failed, 0 skipped")
        )

    def test_a_missing_tool_fails_where_tools_are_required(self) -> None:
        self.write("a.wgsl", KERNEL)
        for target in ("hlsl", "spirv-strict", "wgsl-tint"):
            with self.subTest(target), mock.patch.dict(os.environ, UMBER_CACHE=str(self.folder)):
                arguments = ["translate", ".", "--target", target]
                os.environ.pop("UMBER_ORACLES", None)
                self.assertEqual(
                    self.run_runner(*arguments), (1, [], "0 passed, 0 failed, 1 skipped")
                )
                os.environ["UMBER_ORACLES"] = "1"
                self.assertEqual(
                    self.run_runner(*arguments), (1, ["./a.wgsl"], "0 passed, 1 failed, 0 skipped")
                )

    def test_a_run_that_checks_nothing_does_not_pass(self) -> None:
        self.write_cases({"id": "invalid", "source": "fn f(", "valid": False})
        self.assertEqual(self.run_runner("translate", ".")[0], 2)
        self.write_cases({"id": "no entry point", "source": "fn f() {}"})
        self.assertEqual(
            self.run_runner("translate", "."), (1, [], "0 passed, 0 failed, 1 skipped")
        )
        self.write_cases({"id": "refused", "source": CLIPS, "targets": ["spirv"]})
        self.assertEqual(
            self.run_runner("translate", ".", "--target", "glsl"),
            (1, [], "0 passed, 0 failed, 0 skipped"),
        )

    def test_only_a_pipeline_creation_error_refuses_a_valid_module(self) -> None:
        missing = "override n: i32; @compute @workgroup_size(n) fn main() {}"
        self.write_cases(
            {"id": "plain", "source": PLAIN, "valid": True},
            {"id": "missing", "source": missing, "valid": True},
            {"id": "x-promised", "source": missing},
        )
        self.assertEqual(
            self.run_runner("translate", "."), (1, ["x-promised"], "1 passed, 1 failed, 0 skipped")
        )
        self.assertEqual(
            self.lines[-3:-1], ["REFUSE 1: no pipeline can be made: missing-override", "1 refused"]
        )

    def test_a_broken_back_end_passes_nothing(self) -> None:
        self.write_cases({"id": "plain", "source": PLAIN, "valid": True}, pipeline("bad", 0, False))
        for flags in (["--spirv-version", "9.9"], ["--memory-budget", "1"]):
            with self.subTest(flags):
                self.assertIn("plain", self.run_runner("translate", ".", *flags)[1])
                self.assertRegex(self.lines[-1], "^0 passed")
        self.assertEqual(self.run_runner("validate", ".", "--memory-budget", "1")[1], ["bad"])

    def test_a_target_may_not_refuse_a_case_that_lists_it(self) -> None:
        self.write_cases(
            {"id": "plain", "source": PLAIN, "targets": ["glsl"]},
            {"id": "unlisted", "source": CLIPS, "targets": ["spirv"]},
            {"id": "listed", "source": CLIPS, "targets": ["spirv", "glsl"]},
        )
        self.assertEqual(
            self.run_runner("translate", ".", "--target", "glsl"),
            (1, ["listed"], "1 passed, 1 failed, 0 skipped"),
        )
        self.assertEqual(self.lines[-2], "1 refused")
        # A list promises nothing of WebGL's dialect.
        self.assertEqual(
            self.run_runner("translate", ".", "--target", "glsl-300es"),
            (0, [], "1 passed, 0 failed, 0 skipped"),
        )
        self.assertEqual(self.lines[-2], "2 refused")

    def test_malformed_cases_fail(self) -> None:
        good = dispatch("good", type="f32", values=[2.5])
        renamed = {key.replace("expect", "expects"): value for key, value in good.items()}
        cases = [
            renamed | {"id": "x-renamed"},
            {"id": "x-no dispatch", "source": KERNEL},
            {"id": "x-verdict", "source": "fn f(", "valid": False},
            good | {"id": "x-no workgroup", "workgroups": [1, 0, 1]},
            dispatch("x-no bytes", bytes=""),
            dispatch("x-no values", type="f32", values=[]),
            dispatch("x-no ranges", type="f32", values=[[]]),
            dispatch("x-both", bytes=f32_bytes(2.5), type="f32", values=[7]),
        ]
        self.write_cases(good, *cases)
        files = {"x1": "// expect:7", "x2": "//expect 0", "x3": "", "x4": "// expect: error at 0"}
        for name, line in files.items():
            self.write(f"{name}.wgsl", f"{line}\n{KERNEL}")
        wrong = [case["id"] for case in cases] + [f"./{name}.wgsl" for name in files]
        self.assertEqual(
            self.run_runner("execute", "."), (1, sorted(wrong), "1 passed, 12 failed, 0 skipped")
        )

    def test_a_missing_guard_is_seen(self) -> None:
        out = "@group(0) @binding(0) var<storage, read_write> out: array<u32>;"
        main = "@compute @workgroup_size(1) fn main()"
        self.write(
            "zeroed.wgsl",
            f"// expect: 1\n{out} var<workgroup> w: array<u32, 64>;"
            f"{main} {{ out[0] = w[out[1] + 9] + 1; }}",
        )
        self.write(
            "clamped.wgsl",
            "// expect: 0 0 0 7 0 0\n"
            "struct S { a: array<u32, 4>, b: array<u32, 4> }"
            "@group(0) @binding(0) var<storage, read_write> s: S;"
            f"{main} {{ s.a[s.b[0] + 5] = 7; }}",
        )
        self.assertEqual(self.run_runner("execute", ".")[0], 0)
        for flag, name in (("workgroup-init", "zeroed"), ("robustness", "clamped")):
            failed = self.run_runner("execute", ".", f"--disable-{flag}")[1]
            self.assertEqual(failed, [f"./{name}.wgsl"])

    def test_survives_the_death_of_a_worker(self) -> None:
        # The time limit ends a worker with a signal, as a crash does, and more surely.
        check = {"type": "f32", "values": [2.5]}
        endless = dispatch("endless", KERNEL, **check) | {"workgroups": [65535, 65535, 1]}
        self.write_cases(endless, dispatch("after", KERNEL, **check))
        self.assertEqual(
            self.run_runner("execute", ".", "-j1", "--timeout", "5"),
            (1, ["endless"], "1 passed, 1 failed, 0 skipped"),
        )

    def test_selection(self) -> None:
        self.write_cases(*({"id": f"n{i}", "source": "", "valid": False} for i in range(30)))
        self.assertEqual(self.run_runner("validate", ".", "--filter", "9")[1], ["n19", "n29", "n9"])
        sample = self.run_runner("validate", ".", "--sample", "4")[1]
        self.assertEqual(len(sample), 4)
        self.assertEqual(self.run_runner("validate", ".", "--sample", "4")[1], sample)

    def test_wrong_calls(self) -> None:
        self.write("cut.jsonl.gz", gzip.compress(b'{"id":"a","source":""}\n' * 99)[:30])
        self.write("a.wgsl", "")
        for arguments in (["absent"], ["cut.jsonl.gz"], ["a.wgsl", "--filter", "z"]):
            with self.subTest(arguments):
                self.assertEqual(self.run_runner("validate", *arguments)[0], 2)


class ExpectedCountsTest(FolderTest):
    TABLE = "# refused skipped run\n3 1 some run\n0-9 0 mutants\n"

    def compare(self, name: str, log: str, *flags: str) -> int:
        self.write("log", log)
        command = [str(ROOT / "test/expected/compare"), *flags, "table", name, "log"]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.stderr, "")
        return result.returncode

    def test_the_counts_must_be_those_expected(self) -> None:
        self.write("table", self.TABLE)
        for name, log, status in [
            ("some run", "3 refused\n5 passed, 0 failed, 1 skipped\n", 0),
            ("some run", "4 refused\n5 passed, 0 failed, 1 skipped\n", 1),
            ("some run", "2 refused\n5 passed, 0 failed, 1 skipped\n", 1),
            ("some run", "3 refused\n5 passed, 0 failed, 2 skipped\n", 1),
            ("some run", "3 refused\n0 passed, 0 failed, 1 skipped\n", 1),
            ("some run", "3 refused\n5 passed, 1 failed, 1 skipped\n", 1),
            ("some run", "Segmentation fault\n", 1),
            ("some run", "", 1),
            ("mutants", "9 refused\n5 passed, 0 failed, 0 skipped\n", 0),
            ("mutants", "10 refused\n5 passed, 0 failed, 0 skipped\n", 1),
            ("unlisted", "5 passed, 0 failed, 0 skipped\n", 0),
            ("unlisted", "5 passed, 0 failed, 1 skipped\n", 1),
            ("unlisted", "SKIP: ../shared is absent\n5 passed, 0 failed, 1 skipped\n", 0),
        ]:
            with self.subTest(name=name, log=log):
                self.assertEqual(self.compare(name, log), status)

    def test_a_run_that_must_fail(self) -> None:
        self.write("table", self.TABLE)
        for passed, failed, status in [(5, 4, 0), (5, 3, 1), (9, 0, 1), (0, 9, 1)]:
            log = f"{passed} passed, {failed} failed, 0 skipped\n"
            self.assertEqual(self.compare("unguarded", log, "--must-fail", "4"), status)

    def test_renewal(self) -> None:
        self.write("table", self.TABLE)
        for name, log, status in [
            ("some run", "5 passed, 0 failed, 0 skipped\n", 0),
            ("mutants", "4 refused\n5 passed, 0 failed, 0 skipped\n", 0),
            ("new", "2 refused\n5 passed, 0 failed, 6 skipped\n", 0),
            ("failing", "2 refused\n5 passed, 1 failed, 6 skipped\n", 1),
        ]:
            self.assertEqual(self.compare(name, log, "--renew"), status)
        rows = [line.split() for line in (self.folder / "table").read_text().splitlines()]
        self.assertEqual(rows[1:], [["0-9", "0", "mutants"], ["2", "6", "new"]])

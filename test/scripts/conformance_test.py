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

from support import BUILD, FolderTest

OUT = "@group(0) @binding(0) var<storage, read_write> out: array<f32>;"
KERNEL = OUT + "override x = 1f; @compute @workgroup_size(1) fn main() { out[1] = x; }"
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
        lines = (result.stdout + result.stderr).splitlines()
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
                    self.run_runner(*arguments), (0, [], "0 passed, 0 failed, 1 skipped")
                )
                os.environ["UMBER_ORACLES"] = "1"
                self.assertEqual(
                    self.run_runner(*arguments), (1, ["./a.wgsl"], "0 passed, 1 failed, 0 skipped")
                )

    def test_a_run_that_checks_nothing_does_not_pass(self) -> None:
        self.write_cases({"id": "no entry point", "source": "fn f() {}", "valid": True})
        self.assertEqual(self.run_runner("translate", ".")[0], 2)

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

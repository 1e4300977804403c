# SPDX-License-Identifier: Apache-2.0
"""tools/kernels, on lavapipe."""

import subprocess

import dawn
from support import BUILD, CORPORA, ROOT, UMBER, FolderTest

CORPUS = CORPORA / "kernels"
KERNEL = "matmul_transpose_a"


class KernelsTest(FolderTest):
    def setUp(self) -> None:
        if not CORPUS.is_dir():
            self.skipTest(f"{CORPUS} is absent")
        super().setUp()

    def step(self, name: str, *flags: str, status: int = 0) -> str:
        program = {"prepare": ["--umber", UMBER],
                   "rehearse": ["--runner", str(BUILD / "umber-dispatch")],
                   "run": ["--runner", str(BUILD / "umber-dispatch"), "--small", "--rounds", "1",
                           "--compile-rounds", "1"]}
        result = subprocess.run([ROOT / "tools/kernels", name, self.folder, *program[name], *flags],
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout

    def test_each_kernel_has_its_sizes_and_data(self) -> None:
        self.step("prepare", "--variant", "umber=")
        self.assertEqual(len(list(self.folder.glob("*/umber.spv"))), 24)

    def test_times_umber_beside_tint(self) -> None:
        dawn.require_dawn()
        self.step("prepare", "--only", KERNEL, "--tint")
        self.assertIn("ends and agrees", self.step("rehearse"))
        self.assertRegex(self.step("run"), r"(?s)Run time.*umber over tint: .*driver's time")

    def test_runs_only_what_has_been_rehearsed(self) -> None:
        self.step("prepare", "--only", KERNEL)
        self.assertIn("has not passed a rehearsal", self.step("run", status=1))
        self.step("rehearse")
        self.assertIn("umber over unguarded", self.step("run"))
        for name in "umber.spv", "plan.json":
            original = self.read(f"{KERNEL}/{name}")
            self.write(f"{KERNEL}/{name}", original + b"    ")
            self.assertIn("has not passed a rehearsal", self.step("run", status=1))
            self.write(f"{KERNEL}/{name}", original)

    def test_a_module_with_other_results_fails_its_rehearsal(self) -> None:
        self.step("prepare", "--only", KERNEL, "--variant", "right=",
                  "--variant", "wrong=--overrides TILE_SIZE=8")
        self.assertIn("WRONG: wrong", self.step("rehearse", status=1))
        self.assertIn("wrong.spv has not passed", self.step("run", status=1))

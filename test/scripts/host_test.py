# SPDX-License-Identifier: Apache-2.0
"""Compiles and runs the C++ that the integration-header and host formats write."""

import gzip
import json
import os
import subprocess
import unittest
from pathlib import Path

from support import ROOT, UMBER, FolderTest

CORPUS = ROOT.parent / "shared/corpus/translation"
CONDA = Path(os.environ.get("UMBER_CACHE", ROOT / ".cache")) / "conda/env"
ORACLES = os.environ.get("UMBER_ORACLES") == "1"
CXX = ["c++", "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I."]

AWKWARD = """enable f16;
struct EOF { int: i32, errno: f32, linux: u32, SIZE_MAX: u32, größe: f32, int_: u32, EOF: f16 }
struct Light { Light: f32, padding4: vec3f, _Pragma: u32, signed: vec2h }
struct Kernels { Light: Light, KernelInfo: EOF, SizeFor: u32, 尾: array<vec3f> }
@group(1) @binding(2) var<storage, read_write> unsigned: Kernels;
@group(0) @binding(0) var<uniform> stdin: Light;
@group(0) @binding(1) var<uniform> encoder: vec4f;
override n = 4;
@compute @workgroup_size(n, 2) fn main() { unsigned.SizeFor = u32(stdin.Light + encoder.x); }
@compute @workgroup_size(1) fn é() {} // "??/ \\
@vertex fn and(@location(3) long: vec3f, @location(1) short: vec3h, @location(0) char: u32)
    -> @builtin(position) vec4f { return vec4f(); }
""" + f"@compute @workgroup_size(1) fn {'long' * 1000}() {{}}"
AWKWARD_USE = """#include <cerrno>
#include <cstdio>
#include <string_view>
#include "main.h"
#include "other.h"
using namespace main_wgsl;
using umber_host::Half;
using Main = KernelInfo<kernels::main>;
using And = KernelInfo<kernels::and_>;
static_assert(Main::kWorkgroupSize[0] == 4 && Main::kParameterCount == 3);
static_assert(other_wgsl::KernelInfo<other_wgsl::kernels::main>::kWorkgroupSize[0] == 9);
static_assert(Main::Parameter(0).group == 1 && Main::Parameter(0).binding == 2);
static_assert(Main::Parameter(0).access == umber_host::Access::kReadWrite);
static_assert(Main::Parameter(2).kind == umber_host::ParameterKind::kPlainData);
static_assert(Main::Parameter(2).offset == 256 && Main::Parameter(1).size == 48);
static_assert(Main::kCode[0] == 0x07230203);
static_assert(std::string_view(kKernelNames[1]) == "é");
static_assert(offsetof(EOF_, gru00f6u00dfe) == 16 && offsetof(EOF_, errno_) == 4);
static_assert(Kernels_1::SizeFor(0) == 96 && Kernels_1::SizeFor(3) == 128);
static_assert(std::string_view(And::kVertexAttributes[1].format) == "float16x4");
static_assert(And::kVertexAttributes[2].offset == 20 && sizeof(And::Vertex) == 24);
int main() {
  // Each f16 comes back from float, and halfway to the next goes to the even one.
  for (unsigned bits = 0; bits < 0x7BFF; ++bits) {
    Half low, high;
    low.bits = bits;
    high.bits = bits + 1;
    if (Half(-float(low)).bits != (bits | 0x8000)) return 1;
    if (Half((low + high) / 2).bits != bits + bits % 2) return 2;
  }
  if (Half(1.5f).bits != 0x3E00 || Half(65520.0f).bits != 0x7C00) return 3;
  std::fputs(other_wgsl::KernelInfo<other_wgsl::kernels::main>::kCode, stdout);
}
"""


class CompilerTest(FolderTest):
    def call(self, *command: str | Path) -> str:
        run = subprocess.run(
            command, cwd=self.folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        self.assertEqual(run.returncode, 0, run.stdout[:6000])
        return run.stdout


class IntegrationHeaderTest(CompilerTest):
    def test_tables_and_awkward_names(self) -> None:
        self.write("a.wgsl", AWKWARD)
        self.write("use.cc", AWKWARD_USE)
        options = ["a.wgsl", "--overrides", "n=9"]
        main = ["--entry-point", "main"]
        self.call(UMBER, "a.wgsl", "-o", "main.h", "--target", "spirv")
        self.call(UMBER, *options, *main, "-o", "other.h", "--target", "wgsl")
        self.call(*CXX, "-std=gnu++17", "use.cc", "-o", "use")
        self.assertEqual(self.call("./use"), self.call(UMBER, *options, *main, "-f", "wgsl"))

    @unittest.skipUnless(CORPUS.is_dir(), "../shared is absent")
    def test_translation_corpus(self) -> None:
        step = 1 if ORACLES else 32
        lines = [line for path in sorted(CORPUS.glob("*.gz")) for line in gzip.open(path)]
        sources = [json.loads(line)["source"] for line in lines[::step]]
        self.assertTrue(sources)
        for start in range(0, len(sources), 300):
            batch = sources[start:start + 300]
            files = [self.write(f"s{start + i}.wgsl", source) for i, source in enumerate(batch)]
            self.call(UMBER, *files, "-j1", "-f", "integration-header", "--output-dir", ".")
            self.write("all.cc", "".join(f'#include "{file.stem}.h"\n' for file in files))
            self.call(*CXX, "-fsyntax-only", "all.cc")


@unittest.skipUnless(ORACLES, "needs wgpu-native: run tools/test --all")
class HostClassTest(CompilerTest):
    def build_and_run(self, *inputs: str | Path) -> str:
        wgpu = CONDA / "lib/libwgpu_native.so"
        self.call(*CXX, "-isystem", CONDA / "include", *inputs, wgpu, f"-Wl,-rpath,{wgpu.parent}")
        return self.call("./a.out")

    def test_sample(self) -> None:
        main = ROOT / "samples/host/main.cc"
        self.assertLess(len(main.read_text().splitlines()), 60)
        shader = main.with_name("buckets.wgsl")
        self.call(UMBER, shader, "-f", "host", "-o", "buckets", "--services", "scan,sort")
        self.assertIn("100003 keys: as on the CPU", self.build_and_run(main, "buckets.cpp"))

    def test_calls_errors_and_services(self) -> None:
        self.call(
            UMBER, ROOT / "test/host/driven.wgsl", "-f", "host", "-o", "driven",
            "--services", "copy,scan,sort,matmul", "--overrides", "width=4,gain=3",
        )
        driver = ROOT / "test/host/driver.cc"
        output = self.build_and_run(driver, "driven.cpp", "-lgtest_main", "-lgtest")
        self.assertIn("[  PASSED  ] 9 tests", output)

    def test_awkward_names(self) -> None:
        self.write("a.wgsl", AWKWARD)
        self.call(UMBER, "a.wgsl", "-f", "host", "-o", "2 größe")
        self.call(*CXX, "-isystem", CONDA / "include", "-fsyntax-only", "2 größe.cpp")

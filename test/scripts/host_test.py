# SPDX-License-Identifier: Apache-2.0
"""Compiles and runs the C++ that the integration-header and host formats write."""

import gzip
import json
import math
import os
import re
import subprocess
import unittest
from pathlib import Path

from support import CACHE, CORPORA, ROOT, UMBER, FolderTest

CORPUS = CORPORA / "translation"
CONDA = CACHE / "conda/env"
ORACLES = os.environ.get("UMBER_ORACLES") == "1"
CXX = ["c++", "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I.", f"-I{ROOT}"]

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

TABLES = """enable f16;
struct V { @location(0) p: vec3f, @location(1) c: vec4f }
struct Odd { @builtin(vertex_index) i: u32, @location(2) a: vec3h, @location(3) b: f16 }
struct SizeFor { tail: array<u32> }
struct Flags { on: bool }
const tile = 16u; const big = -9223372036854775807 - 1; const third = 1.0 / 3; const soft = -0.1h;
const yes = vec2(true, false); const grid = mat2x3f(1, 2, 3, 4, 5, 6); const flags = Flags(true);
const steps = array(vec3(1, 2, 3), vec3(4, 5, 6)); const corner = V(vec3(0.1), vec4(2));
@group(1) @binding(5) var<storage, read_write> sized: SizeFor;
@compute @workgroup_size(1) fn fill() { sized.tail[7] = 1; }
@vertex fn one(v: V) -> @builtin(position) vec4f { return v.c; }
@vertex fn two(@location(7) w: f32, odd: Odd, v: V) -> @builtin(position) vec4f { return v.c; }
"""
TABLES_USE = """#include <string_view>
#include "t.h"
using namespace t_wgsl;
using One = KernelInfo<kernels::one>;
using Two = KernelInfo<kernels::two>;
using Fill = KernelInfo<kernels::fill>;
static_assert(One::kVertexAttributes[1].offset == offsetof(V, c));
static_assert(sizeof(One::Vertex) == sizeof(V));
static_assert(One::Vertex{{1, 2, 3}, {4, 5, 6, 7}}.c[0] == 4);
static_assert(Two::kAttributesOfV[1].offset == offsetof(V, c));
static_assert(Two::kAttributesOfOdd[1].offset == offsetof(Odd, b));
static_assert(std::string_view(Two::kAttributesOfOdd[1].format) == "float16");
static_assert(Two::kVertexAttributes[4].offset == offsetof(Two::Vertex, c));
static_assert(SizeFor_::SizeFor(3) == 12);
static_assert(constants::tile == 16 && constants::big == INT64_MIN && constants::third == 1.0 / 3);
static_assert(constants::soft.bits == 0xAE66 && constants::yes[0] && constants::grid[1][2] == 6);
static_assert(constants::steps[1][0] == 4 && constants::corner.p[2] == 0.1f);
static_assert(constants::corner.c[3] == 2);
static_assert(Fill::kSlots[0].kind == umber_host::SlotKind::kStorageBuffer);
static_assert(Fill::kSlots[0].source.binding == 5 && Fill::kSlots[0].target.binding == 9);
static_assert(Fill::kSlots[1].kind == umber_host::SlotKind::kImmediates);
static_assert(Fill::kHiddenValues[0].kind == umber_host::HiddenKind::kBufferSize);
static_assert(Fill::kHiddenValues[0].resource.group == 1 && Fill::kImmediateSize >= 4);
"""

SHARED_USE = """#include <type_traits>
#include "a.h"
#include "b.h"
static_assert(std::is_same_v<a_wgsl::Config, b_wgsl::Config>);
static_assert(std::is_same_v<a_wgsl::Config, scene_structs::Config>);
static_assert(std::is_same_v<a_wgsl::Kernels_1, b_wgsl::Kernels_2>);
static_assert(!std::is_same_v<a_wgsl::Tile, b_wgsl::Tile>);
static_assert(!std::is_same_v<a_wgsl::Row, b_wgsl::Row>);
"""


def longest_literals(code: str) -> tuple[int, int]:
    """The bytes of the longest string literal, and of the longest run of them."""
    literal = r'"((?:[^"\\\n]|\\.)*)"'
    runs = [
        [len(re.sub(r"\\(\d{3}|.)", "x", text)) for text in re.findall(literal, run[0])]
        for run in re.finditer(rf"(?:{literal}\s*)+", code)
    ]
    return max(max(run) for run in runs), max(sum(run) for run in runs)


BACKGROUND = (0, 0, 51)


def cube_pixel(x: float, y: float) -> tuple[int, ...]:
    """What samples/host/mesh should show at a point, found by casting a ray at the cube."""

    def to_model(v: tuple[float, float, float]) -> list[float]:
        yaw, pitch = 0.6, 0.5
        up = math.cos(pitch) * v[1] + math.sin(pitch) * v[2]
        out = math.cos(pitch) * v[2] - math.sin(pitch) * v[1]
        cos, sin = math.cos(yaw), math.sin(yaw)
        return [cos * v[0] - sin * out, up, sin * v[0] + cos * out]

    eye, ray = to_model((0, 0, 5)), to_model(((x / 128 - 1) / 2.5, (1 - y / 128) / 2.5, -1))
    for axis in range(3):
        side = math.copysign(1, eye[axis])
        hit = [e + r * (side - eye[axis]) / ray[axis] for e, r in zip(eye, ray)]
        u, v = hit[(axis + 1) % 3], hit[(axis + 2) % 3]
        if abs(u) < 1 and abs(v) < 1:
            light = 0.2 + 0.8 * max(0, side * to_model((0.36, 0.8, 0.48))[axis])
            texel = (240, 240, 240) if (int(2 * u + 2) + int(2 * v + 2)) % 2 else (240, 100, 20)
            return tuple(round(light * channel) for channel in texel)
    return BACKGROUND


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

    def test_vertices_constants_and_slots(self) -> None:
        self.write("t.wgsl", TABLES)
        moved = {"source": {"group": 1, "binding": 5}, "target": {"group": 0, "binding": 9}}
        self.write("o.json", json.dumps({"bindings": [moved]}))
        self.write("use.cc", TABLES_USE)
        self.call(UMBER, "t.wgsl", "-o", "t.h", "--target", "msl", "--options", "o.json")
        self.call(*CXX, "-fsyntax-only", "use.cc")

    def test_shared_structs(self) -> None:
        common = "struct In { x: vec3f } struct Config { n: u32, inner: In }"
        common += "struct Row { tiles: array<Tile, 2> } struct Kernels { x: f32 }"
        self.write("a.wgsl", common + "struct Tile { x: u32 }")
        self.write("b.wgsl", "struct kernels { x: f32 } struct Tile { x: i32 }" + common)
        self.write("use.cc", SHARED_USE)
        flags = "-f integration-header --output-dir . --shared-structs scene"
        self.call(UMBER, "a.wgsl", "b.wgsl", *flags.split())
        self.call(*CXX, "-fsyntax-only", "use.cc")

    def test_no_literal_passes_the_limits_of_msvc(self) -> None:
        body = "é += 1;" * 20_000
        self.write("a.wgsl", f"@compute @workgroup_size(1) fn k() {{ var é = 0; {body} }}")
        self.call(UMBER, "a.wgsl", "-o", "a.h", "--target", "wgsl", "--minify")
        self.call(UMBER, "a.wgsl", "-o", "b", "-f", "host", "--services", "copy,sort,matmul")
        self.call(UMBER, "a.wgsl", "-o", "c.h", "--target", "wgsl")
        for name in "a.h", "b.cpp", "c.h":
            one, run = longest_literals(self.read(name).decode())
            self.assertLess(one, 16_380)
            self.assertLess(run, 65_535)
        code = "c_wgsl::KernelInfo<c_wgsl::kernels::k>::kCode"
        main = f"int main() {{ std::fputs({code}, stdout); }}"
        self.write("use.cc", '#include <cstdio>\n#include "c.h"\n' + main)
        self.call(*CXX, "use.cc")
        self.assertEqual(self.call("./a.out"), self.call(UMBER, "a.wgsl", "-f", "wgsl"))

    def test_the_service_kernels_have_no_diagnostics(self) -> None:
        services = sorted(ROOT.glob("src/host/runtime/services/*.wgsl"))
        self.assertEqual(len(services), 4)
        self.assertEqual(self.call(UMBER, *services, "-f", "none"), "")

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

    def test_mesh_sample(self) -> None:
        main = ROOT / "samples/host/mesh/main.cc"
        self.call(UMBER, main.with_name("mesh.wgsl"), "-f", "host", "-o", "mesh")
        self.build_and_run(main, "mesh.cpp")
        pixels = self.read("mesh.ppm").removeprefix(b"P6 256 256 255\n")
        self.assertEqual(len(pixels), 3 * 256 * 256)
        checked, spots = 0, (0.2, 0.5, 0.8)
        for y in range(1, 256, 3):
            for x in range(1, 256, 3):
                # A pixel at an edge may fall on either side of it.
                around = {cube_pixel(x + a, y + b) for a in spots for b in spots}
                if len(around) == 1:
                    got = pixels[3 * (256 * y + x):][:3]
                    error = max(abs(a - b) for a, b in zip(got, around.pop()))
                    self.assertLessEqual(error, 1, f"at {x}, {y}")
                    checked += got != bytes(BACKGROUND)
        self.assertGreater(checked, 2000)

    def test_calls_errors_and_services(self) -> None:
        self.call(
            UMBER, ROOT / "test/host/driven.wgsl", "-f", "host", "-o", "driven",
            "--services", "copy,scan,sort,matmul", "--overrides", "width=4,gain=3",
        )
        driver = ROOT / "test/host/driver.cc"
        output = self.build_and_run(driver, "driven.cpp", "-lgtest_main", "-lgtest")
        self.assertIn("[  PASSED  ] 14 tests", output)

    def test_awkward_names(self) -> None:
        self.write("a.wgsl", AWKWARD)
        self.call(UMBER, "a.wgsl", "-f", "host", "-o", "2 größe")
        self.call(*CXX, "-isystem", CONDA / "include", "-fsyntax-only", "2 größe.cpp")

    def test_every_word_of_the_generated_code_as_a_name(self) -> None:
        flags = ["-f", "host", "-o", "words", "--services", "copy,sort,matmul"]
        self.call(UMBER, ROOT / "test/host/driven.wgsl", *flags)
        code = re.sub("//.*", "", (self.read("words.h") + self.read("words.cpp")).decode())
        words = sorted(set(re.findall(r"\b[A-Za-z]\w*", code)) | {"SizeFor", "kTailOffset"})
        # Those that WGSL reserves, or that the module below needs.
        needed = "array u32 vec4f storage".split()
        files = [self.write(f"w/{word}.wgsl", f"const {word} = 1;") for word in words]
        check = subprocess.run([UMBER, *files, "-f", "none"], stderr=subprocess.PIPE, text=True)
        needed += re.findall(r"/(\w+)\.wgsl:", check.stderr)
        words = [word for word in words if word not in needed]
        self.assertGreater(len(words), 500)
        stages = "@vertex fn v_() -> @builtin(position) vec4f { return vec4f(); }"
        for source in (
            "".join(f"struct {w} {{ {w}: array<u32> }}" for w in words) + "override o_ = 1;",
            "".join(f"override {w} = 1;" for w in words),
            "".join(f"const {w} = 1;" for w in words),
            "".join(f"@group(0) @binding({i}) var<storage> {w}: u32;" for i, w in enumerate(words))
            + "@compute @workgroup_size(1) fn k_() {" + "".join(f"_ = {w};" for w in words) + "}",
        ):
            self.write("a.wgsl", source + stages)
            self.call(UMBER, "a.wgsl", *flags)
            self.call(*CXX, "-isystem", CONDA / "include", "-fsyntax-only", "words.cpp")

# SPDX-License-Identifier: Apache-2.0
"""Tests the installed package. test/packaging/packages runs it, beside a copy of docs/python.md."""

import contextlib
import copy
import gc
import io
import pickle
import re
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

import umber

KERNEL = """
override width: u32;
@id(7) override twice = false;
@group(1) @binding(2) var<storage, read_write> größe: array<f32>;
@compute @workgroup_size(width) fn main() { größe[0] = select(1.25, 2.5, twice); }
"""
STAGES = """
override gain: f32;
@group(0) @binding(0) var<uniform> tint: vec4f;
@vertex fn place() -> @builtin(position) vec4f { return vec4f(gain); }
@fragment fn shade() -> @location(0) vec4f { return tint * gain; }
"""
STRUCTS = """
enable f16;
struct Light { place: vec3f, power: f32, @align(32) @size(12) id: u32 }
struct Scene {
  half: f16, normal: mat3x3f, small: mat2x3h, points: array<vec3i, 2>, lights: array<Light, 2>,
}
struct Swarm { count: atomic<u32>, tint: vec4f, ages: array<f32> }
struct Unused { flag: bool }
@group(0) @binding(0) var<storage> scene: Scene;
@group(0) @binding(1) var<storage, read_write> swarm: Swarm;
@group(0) @binding(2) var<storage> places: array<vec3f>;
@group(0) @binding(3) var picture: texture_2d<f32>;
"""


class CompileTest(unittest.TestCase):
    def test_spirv(self) -> None:
        output = umber.compile(KERNEL, "spirv", overrides={"width": 8})
        self.assertEqual((output.spirv[:4], output.text), (b"\x03\x02\x23\x07", ""))
        self.assertEqual(output.entry_point, "main")
        self.assertEqual(output.details["workgroup_size"], [8, 1, 1])

    def test_options(self) -> None:
        moved = {"source": {"group": 1, "binding": 2}, "target": {"group": 0, "binding": 5}}
        overrides: dict[str | int, Any] = {"width": np.uint32(4), 7: True}
        text = umber.compile(KERNEL, "hlsl", overrides=overrides, bindings=[moved]).text
        for part in "numthreads(4, 1, 1)", "2.5", "register(u5":
            self.assertIn(part, text)

    def test_a_wrong_shader(self) -> None:
        with self.assertRaises(umber.ShaderError) as raised:
            umber.Program("const größe = 1;\nconst a = grüße + größe;\nconst b = gröse;", "é.wgsl")
        first, second = raised.exception.diagnostics
        self.assertEqual((first.code, first.file), ("unknown-name", "é.wgsl"))
        self.assertEqual(first.start, umber.Position(2, 11, 29))
        self.assertTrue(str(second).startswith("é.wgsl:3:11: error: "))
        self.assertIn("const b = gröse;", str(raised.exception))
        again = pickle.loads(pickle.dumps(raised.exception))
        self.assertEqual(again.diagnostics, (first, second))

    def test_notes_and_fixes(self) -> None:
        with self.assertRaises(umber.ShaderError) as raised:
            umber.Program("const a = 1; const a = 2; const length_of = 1; const b = lenght_of;")
        twice, misspelt = raised.exception.diagnostics
        self.assertEqual(twice.notes[0].start.column, 7)
        self.assertEqual(misspelt.fix and misspelt.fix.text, "length_of")

    def test_faults_of_a_pipeline_and_of_a_call_differ(self) -> None:
        program = umber.Program(KERNEL)
        self.assertRaisesRegex(umber.ShaderError, "width", program.compile, "msl")
        self.assertRaisesRegex(ValueError, "minifi", program.compile, "wgsl", minifi=True)
        self.assertRaisesRegex(ValueError, "metal", program.compile, "metal")
        self.assertRaises(ValueError, program.compile, "msl", overrides={"width": np.nan})
        self.assertRaises(TypeError, program.compile, "msl", overrides={"width": object()})
        self.assertRaises(TypeError, umber.Program, Path("a.wgsl"))
        self.assertRaises(ValueError, umber.Program, "", "a\0.wgsl")

    def test_text_of_any_kind(self) -> None:
        plain = umber.compile(STAGES, "wgsl").text
        variant = "\ufeff" + STAGES.replace("\n", "\r\n")
        self.assertEqual(umber.compile(variant.encode(), "wgsl").text, plain)
        for wrong in "// \ud800", "\0", b"// \xff", STAGES.encode("utf-16"):
            self.assertRaises(umber.ShaderError, umber.Program, wrong)

    def test_extensions(self) -> None:
        umber.Program("enable f16;", extensions=["f16"])
        self.assertRaises(umber.ShaderError, umber.Program, "enable f16;", extensions=[])

    def test_warnings_and_lints(self) -> None:
        source = "diagnostic(off, no_such_rule); @fragment fn main() { let unused = 1; }"
        (warning,) = umber.compile(source, "msl").warnings
        self.assertEqual((warning.severity, warning.code), ("warning", "unknown-diagnostic-rule"))
        self.assertIn("'unused'", umber.Program(source).lint()[0].message)
        self.assertRaises(ValueError, umber.Program(source).lint, "no-such-lint")

    def test_a_pipeline(self) -> None:
        program = umber.Program(STAGES)
        stages = umber.Stage(program, "place", {"gain": 3}), umber.Stage(program, None, {"gain": 5})
        pipeline = umber.compile_pipeline(stages, "glsl")
        self.assertIn("3.0", pipeline.stages[0].text)
        self.assertIn("5.0", pipeline.stages[1].text)
        groups = pipeline.layout["bindGroupLayouts"]
        self.assertEqual(groups[0]["entries"][0]["buffer"]["minBindingSize"], 16)
        self.assertEqual(program.layout({"gain": 1})["bindGroupLayouts"], groups)
        self.assertRaises(umber.ShaderError, umber.compile_pipeline, [umber.Stage(program)], "msl")

    def test_checks_against_a_layout(self) -> None:
        program = umber.Program(STAGES)
        stages = [umber.Stage(program, name, {"gain": 1}) for name in ("place", "shade")]
        layout = program.layout(dynamic_buffers=[(0, 0)])
        (entry,) = layout["bindGroupLayouts"][0]["entries"]
        self.assertTrue(entry["buffer"]["hasDynamicOffset"])
        pipeline = umber.compile_pipeline(stages, "msl", layout=layout)
        self.assertEqual(pipeline.layout["bindGroupLayouts"], layout["bindGroupLayouts"])
        entry["buffer"]["minBindingSize"] = 8
        self.assertRaises(umber.ShaderError, umber.compile_pipeline, stages, "msl", layout=layout)
        self.assertRaisesRegex(umber.ShaderError, "tint", program.layout, layout=layout)
        program.layout(entry_point="place", layout=layout)  # This stage has no buffer.
        self.assertRaises(ValueError, program.layout, layout={"bindGroupLayouts": 1})
        self.assertRaises(ValueError, program.layout, dynamic_buffers=[(0, -1)])

    def test_checks_against_limits(self) -> None:
        program = umber.Program(KERNEL)
        wide = {"width": 512}
        self.assertRaisesRegex(umber.ShaderError, "maxCompute", program.layout, wide, limits={})
        limits = {"maxComputeWorkgroupSizeX": 512, "maxComputeInvocationsPerWorkgroup": 512}
        program.layout(wide, limits=limits)
        stages = [umber.Stage(program, overrides=wide)]
        umber.compile_pipeline(stages, "msl", limits=limits)
        self.assertRaises(umber.ShaderError, umber.compile_pipeline, stages, "msl", limits={})

    def test_faults_of_host_code(self) -> None:
        """The tests of the wheel compare the code with the command's."""
        program = umber.Program(STAGES)
        with self.assertRaisesRegex(umber.ShaderError, "absent"):
            program.host_class(render_pipelines=[("absent", None)], overrides={"gain": 1})
        self.assertRaisesRegex(ValueError, "'name'", program.host_class, services=["name"])
        self.assertRaisesRegex(ValueError, "services", program.integration_header, services=[])

    def test_reading_spirv(self) -> None:
        binary = umber.compile(STAGES, "spirv", entry_point="place", overrides={"gain": 3}).spirv
        plain, flipped = (umber.Program.from_spirv(binary, flip_y=flip) for flip in (False, True))
        self.assertEqual(plain.reflection["entry_points"][0]["stage"], "vertex")
        self.assertNotEqual(plain.compile("wgsl").text, flipped.compile("wgsl").text)
        self.assertRaises(umber.ShaderError, umber.Program.from_spirv, binary[:40])
        self.assertRaises(ValueError, umber.Program.from_spirv, binary[:41])
        self.assertRaises(ValueError, umber.Program.from_spirv, binary, flip_z=True)

    def test_linking(self) -> None:
        main = "@fragment fn main() -> @location(0) f32 { return lib::sun::power * constants::n; }"
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "sun.wesl").write_text("@if(noon) const power = 2.5;")

            def link(noon: bool) -> umber.Program:
                return umber.Program.link(
                    "app/main.wesl", files={"app/main.wesl": main}, packages={"lib": folder},
                    features={"noon": noon}, constants={"n": 3},
                )

            self.assertIn("7.5", link(True).compile("msl").text)
            self.assertRaisesRegex(umber.ShaderError, "app/main.wesl:1:", link, False)
        self.assertRaises(NotADirectoryError, link, True)

    def test_formatting(self) -> None:
        text = umber.format("fn f(){_=1;_=2;}", tabs=True)
        self.assertEqual(text, "fn f() {\n\t_ = 1;\n\t_ = 2;\n}\n")
        self.assertRaisesRegex(umber.ShaderError, "a.wgsl:1:", umber.format, "fn (", "a.wgsl")

    def test_copies_and_threads(self) -> None:
        program = copy.copy(umber.Program(KERNEL))
        gc.collect()
        self.assertRaises(TypeError, copy.deepcopy, program)
        with ThreadPoolExecutor(4) as pool:
            widths = range(1, 65)
            outputs = pool.map(lambda n: program.compile("msl", overrides={"width": n}), widths)
            self.assertEqual([o.details["workgroup_size"][0] for o in outputs], list(widths))

    def test_the_examples_of_the_docs(self) -> None:
        page = Path(__file__).with_name("python.md").read_text(encoding="utf-8")
        examples = re.findall(r"```python\n(.*?)```\s*```text output\n(.*?)```", page, re.DOTALL)
        self.assertEqual(len(examples), page.count("```python"))
        for code, expected in examples:
            with contextlib.redirect_stdout(io.StringIO()) as output:
                exec(code, {})
            self.assertEqual(output.getvalue(), expected)


class DtypeTest(unittest.TestCase):
    """The offsets are worked out from the specification's rules."""

    program = umber.Program(STRUCTS)

    def assert_layout(self, dtype: np.dtype[Any], size: int, **members: Any) -> None:
        fields = (dtype.fields or {}).items()
        found = {name: (field[1], field[0].base, field[0].shape) for name, field in fields}
        self.assertEqual((dtype.itemsize, found), (size, members))

    def test_each_struct(self) -> None:
        dtypes = self.program.dtypes
        self.assertEqual(set(dtypes), {"Light", "Scene", "Swarm", "Unused"})
        light = dtypes["Light"]
        self.assert_layout(
            light, 64, place=(0, "<f4", (3,)), power=(12, "<f4", ()), id=(32, "<u4", ())
        )
        self.assert_layout(
            dtypes["Scene"], 256, half=(0, "<f2", ()), normal=(16, "<f4", (3, 4)),
            small=(64, "<f2", (2, 4)), points=(80, "<i4", (2, 4)), lights=(128, light, (2,)),
        )

    def test_arrays_of_no_fixed_size(self) -> None:
        self.assert_layout(
            self.program.dtype("Swarm", 5), 64,
            count=(0, "<u4", ()), tint=(16, "<f4", (4,)), ages=(32, "<f4", (5,)),
        )
        self.assertEqual(self.program.dtype("swarm"), self.program.dtypes["Swarm"])
        self.assertEqual(np.zeros((), self.program.dtype("places", 10)).shape, (10, 4))

    def test_scalars_of_64_bits(self) -> None:
        source = "enable shader_int64, shader_f64; struct Wide { a: i64, b: vec3<f64>, c: u64 }"
        program = umber.Program(source, extensions=["shader_int64", "shader_f64"])
        self.assert_layout(
            program.dtypes["Wide"], 64, a=(0, "<i8", ()), b=(32, "<f8", (3,)), c=(56, "<u8", ())
        )

    def test_what_has_no_dtype(self) -> None:
        self.assertRaises(KeyError, self.program.dtype, "Nothing")
        self.assertRaisesRegex(TypeError, "texture_2d", self.program.dtype, "picture")

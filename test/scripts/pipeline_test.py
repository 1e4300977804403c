# SPDX-License-Identifier: Apache-2.0
"""The command's pipelines and layouts."""

import json
import subprocess

from support import UMBER, FolderTest

VERTEX = """@group(1) @binding(0) var<uniform> place: vec4f;
override gain = 1.0;
struct Out { @builtin(position) p: vec4f, @location(0) uv: vec2f }
@vertex fn main() -> Out { return Out(place, vec2(gain)); }
"""
FRAGMENT = """@group(0) @binding(0) var<uniform> tint: vec3f;
@group(0) @binding(1) var t: texture_2d<f32>;
@group(0) @binding(2) var s: sampler;
override gain = 1.0;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  return vec4(tint, gain) * textureSample(t, s, uv);
}
"""
BOTH = """@vertex fn v() -> @builtin(position) vec4f { return vec4f(); }
@fragment fn f() {}
"""
PAIR = "v.wgsl f.wgsl --pipeline main,main"


class PipelineTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("v.wgsl", VERTEX)
        self.write("f.wgsl", FRAGMENT)
        self.write("both.wgsl", BOTH)

    def umber(self, arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        run = subprocess.run(
            [UMBER, *arguments.split()], cwd=self.folder, capture_output=True, text=True
        )
        self.assertEqual(run.returncode, status, f"{arguments}: {run.stderr}")
        return run

    def test_each_stage_gets_a_file(self) -> None:
        (self.folder / "out").mkdir()
        self.umber(f"{PAIR} -o out/a.spv --validate")
        self.umber("both.wgsl --pipeline v,f -o out/b.vert")
        self.umber("both.wgsl --pipeline v -o out/c.spvasm")
        self.umber("both.wgsl -o out/d.frag")
        self.umber("both.wgsl both.wgsl --pipeline v,f -f wgsl --output-dir out")
        self.assertEqual(
            self.files("out"),
            [
                "a.fragment.spv",
                "a.vertex.spv",
                "b.f.frag",
                "b.v.vert",
                "both.f.wgsl",
                "both.v.wgsl",
                "c.spvasm",
                "d.f.frag",
                "d.v.vert",
            ],
        )

    def test_each_variant_is_a_pipeline(self) -> None:
        self.write("list.json", '{"product": {"overrides": {"gain": [2, 3]}}}')
        variants = f"{PAIR} --variants list.json -f hlsl --output-dir out"
        self.umber(variants)
        self.umber(f"{PAIR} --overrides gain=3 -o a.hlsl")
        for stage in "vertex", "fragment":
            self.assertEqual(self.read(f"out/v.1.{stage}.hlsl"), self.read(f"a.{stage}.hlsl"))
            self.assertNotEqual(self.read(f"out/v.0.{stage}.hlsl"), self.read(f"a.{stage}.hlsl"))
        self.assertIn("--reflection", self.umber(f"{variants} --reflection a.json", 2).stderr)

    def test_fix_mends_both_files(self) -> None:
        self.write("v.wgsl", VERTEX.replace("1.0;", "1.0"))
        self.write("f.wgsl", FRAGMENT.replace("1.0;", "1.0"))
        self.umber(f"{PAIR} -f none --fix")
        self.assertEqual(self.read("v.wgsl").decode(), VERTEX)
        self.assertEqual(self.read("f.wgsl").decode(), FRAGMENT)

    def test_reflection_has_the_slots_of_both_files(self) -> None:
        self.umber(f"{PAIR} -o a.glsl --reflection a.json")
        reflection = json.loads(self.read("a.json"))
        self.assertEqual(
            json.loads(self.umber(f"{PAIR} -f reflection --target glsl").stdout), reflection
        )
        vertex, fragment = reflection["entry_points"]
        tint = reflection["variables"][fragment["variables"][0]]
        self.assertEqual(
            (tint["name"], reflection["types"][tint["type"]]["name"]), ("tint", "vec3<f32>")
        )
        for entry, binding in (vertex, 1), (fragment, 0):
            slot = entry["generated"]["slots"][0]
            self.assertEqual(slot["target"]["binding"], binding)
            self.assertIn(
                f"binding = {binding}) uniform {slot['name']}",
                self.read(f"a.{entry['stage']}.glsl").decode(),
            )

    def test_reflection_goes_beside_the_code_of_one_entry_point(self) -> None:
        self.umber("v.wgsl -o a.metal --reflection a.json")
        self.assertEqual(
            self.read("a.json").decode(), self.umber("v.wgsl -f reflection --target msl").stdout
        )

    def test_overrides_go_to_both_stages_or_to_one(self) -> None:
        self.umber(f"{PAIR} -o a.glsl --overrides gain=11")
        self.umber(f"{PAIR} -o b.glsl --vertex-overrides gain=22 --fragment-overrides gain=33")
        for file, value in (
            ("a.vertex", 11),
            ("a.fragment", 11),
            ("b.vertex", 22),
            ("b.fragment", 33),
        ):
            self.assertIn(f"{value}.0", self.read(f"{file}.glsl").decode())

    def test_a_mismatch_names_both_files_and_writes_nothing(self) -> None:
        self.write("f.wgsl", FRAGMENT.replace("@location(0) uv", "@location(1) uv"))
        errors = self.umber(f"{PAIR} -o a.hlsl --reflection a.json", 1).stderr
        self.assertRegex(errors, r"(?s)^f\.wgsl:5:.*\[stage-interface\].*\nv\.wgsl:4:\d+: note")
        self.write("f.wgsl", "fn")
        self.assertRegex(self.umber(f"{PAIR} -o a.hlsl", 1).stderr, r"^f\.wgsl:1:")
        self.assertEqual(self.files(), ["both.wgsl", "f.wgsl", "v.wgsl"])

    def test_a_layout_is_written_and_checked(self) -> None:
        self.umber(
            f"{PAIR} -f layout -o l.json --unfilterable-textures 0:1 --dynamic-buffers 0:0,1:0"
        )
        tint, texture, sampler = json.loads(self.read("l.json"))["bindGroupLayouts"][0]["entries"]
        self.assertTrue(tint["buffer"]["hasDynamicOffset"])
        self.assertEqual(texture["texture"]["sampleType"], "unfilterable-float")
        self.assertEqual(sampler["sampler"]["type"], "non-filtering")
        self.umber(f"{PAIR} -f msl --layout l.json --limits compatibility")
        self.umber("v.wgsl -f layout -o l.json")
        self.umber("v.wgsl -f layout --entry-point main --layout l.json")
        for arguments in PAIR, "f.wgsl", "f.wgsl -f none", "f.wgsl -f wgsl":
            self.assertIn("[layout-mismatch]", self.umber(f"{arguments} --layout l.json", 1).stderr)

    def test_limits_come_from_a_file(self) -> None:
        self.write("limits.json", '{"maxBindGroups": 1}')
        self.assertRegex(
            self.umber(f"{PAIR} -f none --limits limits.json", 1).stderr,
            r"^v\.wgsl:1:.*maxBindGroups",
        )
        self.umber(f"{PAIR} -f none --limits default")

    def test_wrong_calls(self) -> None:
        self.write("limits.json", "{}")
        for arguments, words in [
            ("both.wgsl --pipeline v,f,f", "one entry point or two"),
            ("v.wgsl f.wgsl --pipeline main", "no more files"),
            ("both.wgsl --pipeline v --entry-point v", "takes the place"),
            ("both.wgsl --pipeline v -f ast", "from a pipeline"),
            (f"{PAIR} -f host", "from two files"),
            ("both.wgsl --pipeline v --fragment-overrides a=1", "name that stage"),
            ("both.wgsl --pipeline v --vertex-overrides a", "NAME=NUMBER"),
            ("v.wgsl missing.wgsl --pipeline main,main", "missing.wgsl"),
            ("v.wgsl -f layout --dynamic-buffers 1", "GROUP:BINDING"),
            ("v.wgsl --layout f.wgsl", "f.wgsl: parse error"),
            ("v.wgsl -f ast --reflection a.json", "generates code"),
            ("v.wgsl f.wgsl -f none --reflection a.json", "one file"),
            ("v.wgsl -o a.spv --reflection ./a.spv", "would both go"),
            (f"{PAIR} -o a.spv --reflection f.wgsl", "would replace"),
            ("v.wgsl -f layout --limits limits.json -o limits.json", "would replace"),
            ("both.wgsl --entry-point v --entry-point f", "'v' and 'f'"),
            ("v.wgsl --sample-mask 1 --sample-mask 2", "takes one value"),
        ]:
            self.assertIn(words, self.umber(arguments, 2).stderr, arguments)
        self.assertEqual(self.files(), ["both.wgsl", "f.wgsl", "limits.json", "v.wgsl"])

    def test_a_repeated_list_is_joined(self) -> None:
        self.write(
            "a.wgsl",
            """struct Out { @builtin(position) p: vec4f, @location(0) a: f32,
            @location(1) b: f32, @location(2) c: f32 }
            @vertex fn main() -> Out { return Out(); }""",
        )
        code = self.umber(
            "a.wgsl -f hlsl --dropped-vertex-outputs 0 --dropped-vertex-outputs 1"
        ).stdout
        self.assertEqual([f"TEXCOORD{i}" in code for i in range(3)], [False, False, True])

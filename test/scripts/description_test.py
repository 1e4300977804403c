# SPDX-License-Identifier: Apache-2.0
"""The command's reflection JSON and host tables, and what it does with a SPIR-V input."""

import json
import re
import struct
import subprocess
from typing import Any

from command_line_test import OVERRIDES, TWO_KERNELS, CommandTest
from support import ROOT

RICH = """enable dual_source_blending;
const weights = array(0.25, 0.5);
@id(3) override size = 8u;
struct Out { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(1) @binding(0) var image: texture_storage_2d<r32uint, write>;
@group(1) @binding(1) var<storage> data: array<u32>;
var<workgroup> tile: array<u32, size>;
@fragment fn shade(@location(0) uv: vec2f) -> Out { return Out(textureSample(t, s, uv), vec4f()); }
@compute @workgroup_size(size) fn fill() { textureStore(image, vec2(0), vec4(tile[0] + data[1])); }
"""
VIEWS = """struct Tailed { head: vec4f, tail: array<u32> }
@group(0) @binding(0) var<storage> direct: buffer;
@group(0) @binding(1) var<storage> passed: buffer;
@group(0) @binding(2) var<storage> sliced: buffer;
@group(0) @binding(3) var<storage> tailed: buffer;
@group(0) @binding(4) var<storage> sized: buffer<256>;
@group(0) @binding(5) var<storage> unviewed: buffer;
var<workgroup> local: buffer<16>;
fn inner(p: ptr<storage, buffer>) { let q = &*p; _ = *bufferView<vec2f>(q, 64); }
fn outer(p: ptr<storage, buffer>) { inner(p); _ = *bufferView<u32>(p, 512 * bufferLength(p)); }
fn unreached() { _ = *bufferView<u32>(&direct, 1000); }
@compute @workgroup_size(1) fn first(@builtin(local_invocation_index) i: u32) {
  _ = *bufferView<vec4f>(&direct, 32);
  outer(&passed);
  outer(&sized);
  _ = bufferArrayView<array<u32>>(&sliced, 16, 64)[0];
  _ = bufferArrayView<Tailed>(&tailed, i, i).head;
  _ = bufferLength(&unviewed) + *bufferView<u32>(&local, 4);
}
@compute @workgroup_size(1) fn second() { _ = *bufferView<u32>(&direct, 0); }
"""
STAGES = """enable f16, primitive_index, subgroups;
override half = -1.5h;
override tiny = 0x1p-20h;
override flag = true;
@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var depths: texture_depth_multisampled_2d;
@group(0) @binding(2) var samples: texture_multisampled_2d<i32>;
@group(0) @binding(3) var line: texture_1d<u32>;
@vertex fn place(@builtin(instance_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(f32(i));
}
@fragment fn shade(@builtin(front_facing) a: bool, @builtin(sample_index) b: u32,
                   @builtin(sample_mask) c: u32, @builtin(primitive_index) d: u32)
    -> @builtin(frag_depth) f32 {
  let at = vec2(b + c + d + u32(a) + textureLoad(line, 0, 0).x);
  return textureLoad(depth, at, 0) + textureLoad(depths, at, textureLoad(samples, at, 0).x) +
         f32(select(half, tiny, flag));
}
var<private> sum: u32;
@compute @workgroup_size(1)
fn count(@builtin(local_invocation_id) a: vec3u, @builtin(global_invocation_id) b: vec3u,
         @builtin(workgroup_id) c: vec3u, @builtin(num_workgroups) d: vec3u,
         @builtin(subgroup_invocation_id) e: u32, @builtin(subgroup_size) f: u32) {
  sum = (a + b + c + d).x + e + f;
}
"""


def kernels_that_call_f(count: int) -> str:
    return "".join(f"@compute @workgroup_size(1) fn k{i}() {{ f(); }}" for i in range(count))


def closed(node: dict[str, Any]) -> dict[str, Any]:
    """Makes a key that the schema does not list an error."""
    return {**node, "additionalProperties": False} if "properties" in node else node


class ReflectionJsonTest(CommandTest):
    def test_the_schema_describes_every_key(self) -> None:
        schema = json.loads((ROOT / "docs/reflection.schema.json").read_text(), object_hook=closed)
        validate = ["jsonschema", str(self.write("schema.json", json.dumps(schema))), "-i"]
        self.write("b.wgsl", RICH)
        self.umber("b.wgsl --entry-point fill -o b.spv")
        glsl = "b.wgsl --target glsl --glsl-desktop"
        for arguments in ["b.wgsl", "b.spv", "b.wgsl --target msl", glsl]:
            output = self.write("out.json", self.umber(f"{arguments} -f reflection")[0])
            run = subprocess.run([*validate, output], text=True, capture_output=True)
            self.assertEqual(run.returncode, 0, run.stderr)

    def test_names_are_those_in_the_code(self) -> None:
        self.write("b.wgsl", RICH)
        options = "b.wgsl --entry-point fill --overrides size=32"
        reflection = json.loads(self.umber(f"{options} -f reflection --target hlsl")[0])
        shade, fill = reflection["entry_points"]
        self.assertNotIn("generated", shade)
        self.assertEqual(fill["workgroup_size"], [0, 1, 1])
        self.assertEqual(fill["generated"]["workgroup_size"], [32, 1, 1])
        self.assertEqual(len(fill["generated"]["slots"]), 2)
        code = self.umber(f"{options} -f hlsl")[0].decode()
        for slot in fill["generated"]["slots"]:
            self.assertRegex(code, rf"{slot['name']} : register\(.{slot['target']['binding']}\b")

    def test_each_entry_point_is_generated_as_wgsl(self) -> None:
        self.write("b.wgsl", TWO_KERNELS)
        entries = json.loads(self.umber("b.wgsl -f reflection --target wgsl")[0])["entry_points"]
        names = [entry["generated"]["entry_point"] for entry in entries]
        self.assertEqual(names, ["first", "second"])

    def test_minimum_binding_size_covers_views(self) -> None:
        self.write("b.wgsl", VIEWS)
        variables = json.loads(self.umber("b.wgsl -f reflection")[0])["variables"]
        sizes = {variable["name"]: variable.get("min_binding_size", 0) for variable in variables}
        expected = {"direct": 48, "passed": 72, "sliced": 80, "tailed": 20, "sized": 256}
        self.assertEqual(sizes, {**expected, "unviewed": 0, "local": 0})

    def test_limit_counts_what_each_kernel_repeats(self) -> None:
        name = "v" * 100_000
        shared = f"@group(0) @binding(0) var<storage> {name}: u32; fn f() {{ _ = {name}; }}"
        self.write("b.wgsl", shared + kernels_that_call_f(2000))
        self.assertIn("[reflection-limit]", self.umber("b.wgsl -f descriptor-map", 1)[1])

    def test_limit(self) -> None:
        chain = "".join(
            f"var<private> v{i}: i32; fn f{i + 1}() {{ _ = v{i}; f{i}(); }}" for i in range(9000)
        )
        self.write("b.wgsl", "fn f0() {}" + chain)
        self.assertIn("[reflection-limit]", self.umber("b.wgsl -f reflection", 1)[1])


class HostTablesTest(CommandTest):
    def test_the_sum_of_the_kernels_is_limited(self) -> None:
        name = "v" * 60_000
        lets = "".join(f"var {name}{i} = 1; {name}{i}++;" for i in range(8))
        self.write("b.wgsl", f"fn f() {{ {lets} }}" + kernels_that_call_f(200))
        self.assertIn("[analysis-limit]", self.umber("b.wgsl -f host", 1)[1])
        more_work = f"b.wgsl -f host --memory-budget {1 << 30}"
        self.assertIn("[output-size]", self.umber(more_work, 1)[1])

    def test_workgroup_sizes_follow_the_overrides(self) -> None:
        self.write("b.wgsl", """override a = 2; override b = a * 3; override none: i32;
            @compute @workgroup_size(b, 5, a) fn defaults() {}
            @compute @workgroup_size(none + 1, 5) fn lacking() {}
            @compute @workgroup_size(a) fn lacking_elsewhere() { _ = none; }
            @compute @workgroup_size(a - 3, a - 3) fn negative() {}
            @compute @workgroup_size(a << 20, a << 20) fn huge() {}""")

        def sizes(flags: str) -> str:
            header = self.umber(f"b.wgsl -f integration-header {flags}")[0].decode()
            return " ".join(re.findall(r"kWorkgroupSize = {(.*)}", header)).replace(", ", ",")

        self.assertEqual(sizes(""), "6,5,2 0,5,1 0,1,1 0,0,1 0,0,1")
        self.assertEqual(sizes("--spec-constants"), "6,5,2 2,5,1 2,1,1 0,0,1 0,0,1")
        for target in ["", "--target msl", "--target wgsl"]:
            self.assertEqual(sizes(f"--entry-point defaults --overrides a=4 {target}"), "12,5,4")

    def test_constants_have_the_keys_that_webgpu_knows(self) -> None:
        self.write("b.wgsl", OVERRIDES)
        source = self.umber("b.wgsl -f host --overrides 7=1,width=4,0=2")[0].decode()
        self.assertRegex(source, r'{"gain", "gain", \w+, 2.0},\n    {"width", "7", \w+, 4.0},')


class SpirvInputTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.umber("a.wgsl -o a.spv")
        self.binary = self.read("a.spv")

    def test_either_byte_order_comes_back_unchanged(self) -> None:
        count = len(self.binary) // 4
        swapped = struct.pack(f">{count}I", *struct.unpack(f"<{count}I", self.binary))
        for binary in [self.binary, swapped]:
            self.assertEqual(self.umber("- -f spirv --validate", input=binary)[0], binary)
            self.assertEqual(self.umber("-", input=binary)[0], self.umber("a.wgsl")[0])

    def test_remapping_agrees_with_wgsl(self) -> None:
        mapping = {"source": {"group": 0, "binding": 0}, "target": {"group": 2, "binding": 5}}
        earlier = {**mapping, "target": {"group": 1, "binding": 1}}
        self.write("options.json", json.dumps({"bindings": [earlier, mapping]}))
        self.umber("a.spv --options options.json -o b.spv --validate")
        lines = self.umber("b.spv -f descriptor-map")[0]
        self.assertIn(b"descriptorSet,2,binding,5,offset,0,argKind,buffer", lines)
        from_wgsl = self.umber("a.wgsl --options options.json -f descriptor-map")[0]
        self.assertEqual(from_wgsl.partition(b"spec_constant,")[0], lines)

    def test_builtins_textures_and_defaults_agree_with_wgsl(self) -> None:
        def builtins(entry: dict[str, Any]) -> set[str]:
            return {value["builtin"] for value in entry["inputs"] + entry["outputs"]}

        def by_name(items: list[dict[str, Any]], *keys: str) -> dict[str, list[Any]]:
            return {item["name"]: [item[key] for key in keys] for item in items}

        self.write("b.wgsl", STAGES)
        self.umber("b.wgsl --spec-constants -o b.spv")
        wgsl = json.loads(self.umber("b.wgsl -f reflection")[0])
        spirv = {}
        for entry in wgsl["entry_points"]:
            name = entry["name"]
            spirv[name] = json.loads(self.umber(f"b.{name}.spv -f reflection")[0])
            self.assertEqual(builtins(spirv[name]["entry_points"][0]), builtins(entry))
        defaults = by_name(spirv["shade"]["overrides"], "default_value")
        self.assertEqual(defaults, {"half": [-1.5], "tiny": [2**-20], "flag": [1]})
        keys = "kind", "dimension", "sample_type"
        textures = [each for each in spirv["shade"]["variables"] if "binding" in each]
        # No image type that Umber writes says that it holds depth.
        self.assertEqual(by_name(textures, *keys), by_name(wgsl["variables"][:4], *keys) | {
            "depth": ["sampled-texture", "2d", "float"],
            "depths": ["multisampled-texture", "2d", "float"],
        })

    def test_specialized_counts_agree_with_wgsl(self) -> None:
        self.write("b.wgsl", """override n = 4u;
            var<workgroup> a: array<u32, n>;
            var<workgroup> b: array<vec2f, n * 2>;
            @compute @workgroup_size(1) fn main() { b[0].x = f32(a[0]); }""")
        self.umber("b.wgsl --spec-constants -o b.spv")
        for name in ["b.wgsl", "b.spv"]:
            lines = self.umber(f"{name} -f descriptor-map")[0]
            self.assertRegex(lines, b"arg,a,.*arrayElemSize,4,arrayNumElemSpecId,3\n")
            self.assertRegex(lines, b"arg,b,.*arrayElemSize,8,arrayNumElemSpecId,4\n")

    def test_glslang_output_comes_back_unchanged(self) -> None:
        for shader in [self.write("rich.wgsl", RICH), *ROOT.glob("samples/shaders/*.wgsl")]:
            self.write("in.wgsl", shader.read_bytes())
            program = json.loads(self.umber("in.wgsl -f reflection")[0])
            options = "".join(f" --overrides {each['name']}=1" for each in program["overrides"])
            for entry in program["entry_points"]:
                name = f"out.{entry['stage'][:4]}"
                stage = f"--entry-point {entry['name']} -o {name}"
                self.umber(f"in.wgsl --glsl-desktop {stage}{options}")
                glslang = ["glslangValidator", "-G", "-g", "--quiet", name, "-o", "out.spv"]
                subprocess.run(glslang, cwd=self.folder, check=True)
                self.assertEqual(self.umber("out.spv -f spirv")[0], self.read("out.spv"))

    def test_strip_debug(self) -> None:
        self.umber("a.wgsl --debug-info -o b.spv")
        self.assertIn(b"OpLine", self.umber("b.spv")[0])
        stripped = self.umber("b.spv --strip-debug --validate")[0]
        self.assertNotRegex(stripped, b"Op(Line|Name|String)")

    def test_errors(self) -> None:
        self.write("b.spv", self.binary[:20] + bytes(4) + self.binary[24:])
        self.assertIn("at word 5", self.umber("b.spv", 1)[1])
        self.assertIn("at word 5", self.umber("b.spv -f msl", 1)[1])

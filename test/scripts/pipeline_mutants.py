# SPDX-License-Identifier: Apache-2.0
"""Seeded pipelines that lie near the edges of WebGPU's rules, and changes to their layouts."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from dawn import Json, Stage

HEADER = """enable f16; enable clip_distances; enable primitive_index; enable subgroups;
diagnostic(off, derivative_uniformity);
"""
SCALARS = ["f32", "f32", "f16", "i32", "u32"]
INTERPOLATIONS = [
    "",
    "",
    "",
    "perspective",
    "perspective, center",
    "perspective, centroid",
    "perspective, sample",
    "linear",
    "linear, centroid",
]
FLAT = ["flat, either", "flat, either", "flat, either", "flat", "flat, first"]
FRAGMENT_BUILTINS = {
    "position": "vec4f",
    "front_facing": "bool",
    "sample_index": "u32",
    "sample_mask": "u32",
    "primitive_index": "u32",
    "subgroup_size": "u32",
    "subgroup_invocation_id": "u32",
}
FORMATS = """rgba8unorm rgba8snorm rgba8uint rgba16float rgba16unorm r32float r32uint
    rg32float rg32sint rgba32float bgra8unorm r8unorm r8snorm r16float rg8uint rg16float
    rgb10a2unorm rg11b10ufloat""".split()
DIMENSIONS = ["1d", "2d", "2d-array", "cube", "cube-array", "3d"]
VERTEX_FORMATS = """float32 float32x4 float16x2 uint8 uint16x2 sint32x3 unorm8x4 snorm16
    unorm10-10-10-2 unorm8x4-bgra""".split()

# The limits that a device in compatibility mode can raise: from the first value up to the second.
RAISABLE = {
    "maxStorageBuffersInVertexStage": (0, 8),
    "maxStorageBuffersInFragmentStage": (4, 8),
    "maxStorageTexturesInVertexStage": (0, 4),
    "maxInterStageShaderVariables": (15, 16),
    "maxColorAttachments": (4, 8),
    "maxComputeInvocationsPerWorkgroup": (128, 256),
    "maxComputeWorkgroupSizeX": (128, 256),
    "maxComputeWorkgroupSizeY": (128, 256),
}


@dataclass(frozen=True)
class Resource:
    declaration: str  # With {} for its name.
    use: str  # With {} for its name, and {sampler} for that of a sampler.
    writable: bool = False


def storage_texture(random: Random) -> Resource:
    access = random.choice(["read", "write", "write", "read_write"])
    texels = random.choice(FORMATS if random.random() < 0.5 else ["r32float"])
    return Resource(
        f"var {{}}: texture_storage_2d<{texels}, {access}>",
        "textureDimensions({})",
        access != "read",
    )


SAMPLED = "textureSampleLevel({}, {sampler}, vec2f(), 0)"
COMPARED = "textureSampleCompareLevel({}, comparing, vec2f(), 0)"
RESOURCES = [
    Resource("var<uniform> {}: vec4f", "{}"),
    Resource("var<uniform> {}: mat4x4f", "{}"),
    Resource("var<storage> {}: array<vec2u>", "{}[0]"),
    Resource("var<storage, read_write> {}: array<u32, 3>", "{}[0]", True),
    Resource("var {}: texture_2d<f32>", SAMPLED),
    Resource("var {}: texture_2d<f32>", "textureLoad({}, vec2u(), 0)"),
    Resource("var {}: texture_2d<f32>", f"textureLoad({{}}, vec2u(), 0) + {SAMPLED}"),
    Resource("var {}: texture_2d<u32>", "textureGather(0, {}, {sampler}, vec2f())"),
    Resource("var {}: texture_3d<i32>", "textureDimensions({})"),
    Resource("var {}: texture_cube_array<f32>", "textureNumLayers({})"),
    Resource("var {}: texture_multisampled_2d<f32>", "textureLoad({}, vec2u(), 0)"),
    Resource("var {}: texture_depth_2d", COMPARED),
    Resource("var {}: texture_depth_2d", SAMPLED),
    Resource("var {}: texture_depth_2d", "textureLoad({}, vec2u(), 0)"),
    Resource("var {}: texture_depth_multisampled_2d", "textureNumSamples({})"),
    Resource("var {}: texture_external", "textureSampleBaseClampToEdge({}, {sampler}, vec2f())"),
    Resource("var {}: texture_external", "textureLoad({}, vec2u())"),
]


@dataclass(frozen=True)
class Value:
    location: int
    scalar: str
    components: int
    interpolation: str = ""

    def member(self) -> str:
        interpolate = f" @interpolate({self.interpolation})" if self.interpolation else ""
        spelled = self.scalar if self.components == 1 else f"vec{self.components}<{self.scalar}>"
        return f"@location({self.location}){interpolate} v{self.location}: {spelled}"


class Generator:
    """Makes one pipeline. Most of its choices are plain, so that a rare one decides the verdict."""

    def __init__(self, random: Random):
        self.random = random
        self.resources: dict[tuple[int, int], Resource] = {}
        # Sometimes there are about as many of one kind as a limit allows.
        crowd = self.resource() if self.rarely(0.3) else None
        for _ in range(random.choice([2, 4, 5, 8, 9, 12, 13, 16, 17]) if crowd else 0):
            self.resources[self.point()] = crowd or self.resource()
        for _ in range(random.randint(0, 3)):
            self.resources[self.point()] = self.resource()

    def rarely(self, chance: float = 0.04) -> bool:
        return self.random.random() < chance

    def resource(self) -> Resource:
        return storage_texture(self.random) if self.rarely(0.15) else self.random.choice(RESOURCES)

    def point(self) -> tuple[int, int]:
        if self.rarely(0.01):
            return self.random.choice([(4, 0), (0, 999), (0, 1000)])
        return self.random.randint(0, 3), self.random.randint(10, 200)

    def value(self, location: int, varying: bool) -> Value:
        scalar = self.random.choice(SCALARS)
        choices = FLAT if scalar[0] != "f" else INTERPOLATIONS + FLAT
        interpolation = self.random.choice(choices) if self.rarely(0.2) else choices[0]
        return Value(location, scalar, self.random.randint(1, 4), interpolation if varying else "")

    def values(self, limit: int, varying: bool = False) -> list[Value]:
        count = (
            self.random.randint(limit - 3, limit) if self.rarely(0.2) else self.random.randint(0, 3)
        )
        locations = list(range(count))
        if self.rarely(0.1):
            locations.append(self.random.randint(max(count, limit - 2), limit))
        return [self.value(location, varying) for location in locations]

    def stage(self, kind: str, signature: str, values: list[Value], body: str = "") -> Stage:
        """`signature` is the declarations that the entry point needs, and its own head."""
        code = HEADER + "@group(0) @binding(2) var comparing: sampler_comparison;\n"
        code += "".join(f"@group(0) @binding({i}) var sampler{i}: sampler;\n" for i in range(2))
        everything = self.rarely(0.5)
        for (group, binding), resource in self.resources.items():
            if self.rarely(0.03):
                resource = self.resource()
            if (kind == "vertex" and resource.writable) or not (everything or self.rarely(0.5)):
                continue
            name = f"r{group}_{binding}"
            code += f"@group({group}) @binding({binding}) {resource.declaration.format(name)};\n"
            for sampler in self.random.sample(
                ["sampler0", "sampler1"], 2 if self.rarely(0.2) else 1
            ):
                body += f"_ = {resource.use.replace('{}', name).format(sampler=sampler)};\n"
        if self.rarely(0.15):
            members = ", ".join(f"m{i}: u32" for i in range(self.random.choice([1, 3, 16, 17])))
            code += f"struct Data {{ {members} }}\nvar<immediate> data: Data;\n"
            body += "_ = data;\n"
        if "-> Out" in signature:
            body += "return Out();\n"
        locations = {value.location: value.scalar for value in values}
        return Stage(kind, f"{code}{signature} {{\n{body}}}\n", "main", locations)

    def compute(self) -> Stage:
        x, y, z = self.random.choice(
            [(1, 1, 1)] * 12
            + [
                (128, 1, 1),
                (129, 1, 1),
                (256, 1, 1),
                (257, 1, 1),
                (1, 200, 1),
                (1, 257, 1),
                (1, 1, 64),
                (1, 1, 65),
                (16, 16, 1),
                (8, 8, 3),
                (8, 8, 5),
            ]
        )
        words = self.random.choice([1] * 8 + [4092, 4093, 4096])
        stage = self.stage(
            "compute",
            f"""override x: u32; override words = 1;
            var<workgroup> a: array<u32, words>; var<workgroup> b: f32;
            @compute @workgroup_size(x, {y}, {z}) fn main()""",
            [],
            "_ = a[0]; _ = b;\n",
        )
        stage.constants = {"x": x, "words": words}
        return stage

    def vertex(self, outputs: list[Value]) -> Stage:
        inputs = self.values(16)
        parameters = [value.member() for value in inputs]
        parameters += [
            f"@builtin({name}) {name}: u32"
            for name in ["vertex_index", "instance_index"]
            if self.rarely(0.3)
        ]
        members = ["@builtin(position) p: vec4f"] + [value.member() for value in outputs]
        if self.rarely(0.15):
            members.append(f"@builtin(clip_distances) c: array<f32, {self.random.randint(1, 8)}>")
        return self.stage(
            "vertex",
            f"""struct Out {{ {", ".join(members)} }}
            @vertex fn main({", ".join(parameters)}) -> Out""",
            inputs,
        )

    def fragment(self, offered: list[Value]) -> Stage:
        everything = self.rarely(0.6)
        inputs = [value for value in offered if everything or self.rarely(0.5)]
        if self.rarely(0.25):
            at = self.random.randrange(len(inputs) + 1)
            other = self.value(inputs[at].location if at < len(inputs) else len(offered) + 20, True)
            if at < len(inputs):
                old = inputs.pop(at)
                same_kind = (other.scalar[0] == "f") == (old.scalar[0] == "f")
                other = self.random.choice(
                    [
                        replace(old, components=other.components),
                        replace(old, scalar=other.scalar) if same_kind else other,
                        replace(
                            old,
                            interpolation=self.random.choice(
                                INTERPOLATIONS + FLAT if old.scalar[0] == "f" else FLAT
                            ),
                        ),
                    ]
                )
            elif self.rarely(0.7):
                other = replace(other, location=min(set(range(20)) - {v.location for v in offered}))
            inputs.append(other)
        parameters = [value.member() for value in inputs]
        parameters += [
            f"@builtin({name}) {name}: {spelled}"
            for name, spelled in FRAGMENT_BUILTINS.items()
            if self.rarely(0.3 if len(inputs) > 12 else 0.04)
        ]
        outputs = self.values(self.random.choice([4, 8]))
        members = ["@builtin(frag_depth) d: f32"] + [value.member() for value in outputs]
        if self.rarely():
            members.append("@builtin(sample_mask) m: u32")
        return self.stage(
            "fragment",
            f"""struct Out {{ {", ".join(members)} }}
            @fragment fn main({", ".join(parameters)}) -> Out""",
            outputs,
            "_ = dpdxFine(1.0);\n" if self.rarely() else "",
        )

    def stages(self) -> list[Stage]:
        if self.rarely(0.25):
            return [self.compute()]
        varyings = self.values(16, varying=True)
        vertex = self.vertex(varyings)
        return [vertex] if self.rarely(0.1) else [vertex, self.fragment(varyings)]

    def device(self) -> tuple[str, Json]:
        """A feature level, and the limits that are above its defaults."""
        if self.rarely(0.55):
            return "core", {}
        if self.rarely(0.4):
            return "compatibility", {}
        raised = self.random.sample(sorted(RAISABLE), 4)
        return "compatibility", {name: self.random.randint(*RAISABLE[name]) for name in raised}


def mutate_layout(layout: Json, random: Random) -> None:
    """Makes one change, which may or may not leave the layout fit for its pipeline."""
    groups = [group["entries"] for group in layout["bindGroupLayouts"]]
    buffers = layout["vertexBuffers"]
    kinds: list[Json] = [
        {"buffer": {}},
        {"buffer": {"type": "storage"}},
        {"sampler": {}},
        {"buffer": {"type": "read-only-storage", "hasDynamicOffset": True}},
        {"buffer": {"hasDynamicOffset": True}},
        {"texture": {}},
        {"externalTexture": {}},
        {"storageTexture": {"format": "r32float", "access": "read-only"}},
    ]

    def setter(target: Json, key: str, values: list[Any]) -> Callable[[], object]:
        return lambda: target.update({key: random.choice(values)})

    def add_entries() -> None:
        kind, visibility = random.choice(kinds), random.randint(0, 7)
        layout["bindGroupLayouts"] += [] if groups else [{"entries": []}]
        layout["bindGroupLayouts"][0]["entries"] += [
            {"binding": 300 + i, "visibility": visibility, **kind}
            for i in range(random.choice([1, 4, 5, 8, 9, 12, 16]))
        ]

    changes: list[Callable[[], object]] = [
        add_entries,
        setter(layout, "immediateSize", [0, 4, 6, 12, 64, 68]),
        lambda: layout["bindGroupLayouts"].append(random.choice([None, {"entries": []}])),
    ]
    if entries := random.choice([group for group in groups if group] or [[]]):
        entry = random.choice(entries)
        changes += [
            lambda: entries.remove(entry),
            lambda: entries.append(entry),
            setter(entry, "visibility", [0, 1, 2, 3, 4, 6, 7, 8]),
            setter(entry, "binding", [7, 1000]),
            lambda: entries.__setitem__(
                entries.index(entry),
                {
                    "binding": entry["binding"],
                    "visibility": entry["visibility"],
                    **random.choice(kinds),
                },
            ),
        ]
        size = entry.get("buffer", {}).get("minBindingSize", 1)
        members: dict[str, Json] = {
            "buffer": {
                "type": ["uniform", "storage", "read-only-storage"],
                "hasDynamicOffset": [True],
                "minBindingSize": [0, size - 1, size + 4, 1 << 20],
            },
            "sampler": {"type": ["filtering", "non-filtering", "comparison"]},
            "texture": {
                "sampleType": ["float", "unfilterable-float", "depth", "sint", "uint"],
                "viewDimension": DIMENSIONS,
                "multisampled": [True, False],
            },
            "storageTexture": {
                "access": ["read-only", "write-only", "read-write"],
                "format": FORMATS + ["depth16unorm"],
                "viewDimension": DIMENSIONS,
            },
        }
        for kind, choices in members.items():
            if kind in entry:
                changes += [setter(entry[kind], key, values) for key, values in choices.items()] * 3
    if buffers:
        attributes = buffers[0]["attributes"]
        attribute = random.choice(attributes)
        spare = [{"arrayStride": 4, "attributes": []} for _ in range(random.choice([1, 7, 8]))]
        changes += [
            lambda: attributes.remove(attribute),
            lambda: buffers.insert(0, None),
            lambda: buffers.extend(spare),
            setter(attribute, "format", VERTEX_FORMATS),
            setter(attribute, "offset", [0, 1, 2, 4, 2048]),
            setter(attribute, "shaderLocation", [0, 9, 16]),
            setter(buffers[0], "arrayStride", [0, 4, 254, 2048, 2052]),
            lambda: attributes.append(
                {"format": "uint8", "offset": 1, "shaderLocation": random.choice([15, 16])}
            ),
        ]
    random.choice(changes)()

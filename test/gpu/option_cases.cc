// SPDX-License-Identifier: Apache-2.0
//
// The options that an embedder sets. The result shows that each took effect or, where an option
// must change no value, that it did no harm.
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "test/gpu/gpu_case.h"

namespace umber::test {
namespace {

GpuCase With(GpuCase test, Options options, std::vector<Target> targets = NativeTargets()) {
  test.options = std::move(options);
  test.targets = std::move(targets);
  return test;
}

// One buffer takes the other's place, so a slot that is reported wrongly would mix them up.
GpuCase Bindings() {
  GpuCase test = ComputeCase("Bindings", R"(
    @group(2) @binding(7) var<storage, read_write> other: i32;
    @compute @workgroup_size(1) fn main() { out[0] = other + 1; })",
                             {42});
  test.scene.buffers.push_back({{2, 7}, Pack<int32_t>({41})});
  return With(test, {.bindings = {{{0, 0}, {0, 3}}, {{2, 7}, {0, 0}}}});
}

GpuCase Immediates(std::string name, Options options) {
  GpuCase test = ComputeCase(std::move(name), R"(
    struct Data { a: i32, m: mat2x2f, v: vec3i, b: i32 }
    var<immediate> data: Data;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
      let copy = data;
      out[0] = copy.a;
      out[1] = i32(data.m[groups.x][1]);
      out[2] = data.v.z + copy.b;
      out[3] = i32(groups.y);
    })",
                             {7, 2, 35, 2});
  constexpr uint32_t kTwo = 0x40000000;
  test.scene.immediates = Pack<uint32_t>({7, 0, 0, 0, 0, kTwo, 0, 0, 10, 20, 30, 5});
  test.scene.workgroups = {1, 2, 1};
  return With(test, std::move(options));
}

// The host binds more than the shader may see, and says where its part starts and ends.
GpuCase BufferRange(std::string name, std::vector<double> length_and_second) {
  GpuCase test = ComputeCase(std::move(name), R"(
    @group(0) @binding(1) var<storage> in: array<i32>;
    @compute @workgroup_size(1) fn main() { out[0] = i32(arrayLength(&in)); out[1] = in[1]; })",
                             std::move(length_and_second));
  test.scene.buffers.push_back(
      {.point = {0, 1}, .data = Pack<int32_t>({0, 1, 2, 3, 4, 5, 6, 7}), .dynamic_offset = 16});
  return test;
}

// Vulkan counts from the first vertex and instance already, so here they are added twice.
GpuCase FirstVertexAndInstance() {
  return With(
      {"FirstVertexAndInstance",
       R"(
    struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) v: vec4u }
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32) -> Varyings {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i % 3];
      return Varyings(vec4(xy, 0, 1), vec4(i, n, 0, 0));
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4u { return in.v; })",
       {.draw = Draw{.colors = {Format::kRgba32Uint}, .first_vertex = 30, .first_instance = 7}},
       {{.values = {60, 14}}}},
      {.hidden_values = {{HiddenKind::kFirstVertex, 8}, {HiddenKind::kFirstInstance, 0}}},
      {Target::kSpirv});
}

GpuCase DepthClamp() {
  GpuCase test = FragmentCase("DepthClamp", R"(
    struct Out { @location(0) color: f32, @builtin(frag_depth) depth: f32 }
    @fragment fn fs(@builtin(position) p: vec4f) -> Out { return Out(1, floor(p.x) / 2); })",
                              {.width = 3,
                               .height = 1,
                               .colors = {Format::kR32Float},
                               .depth = true,
                               .depth_range = {0.25, 0.75}},
                              {1});
  test.expected.push_back({Expected::From::kDepth, 0, {0.25, 0.5, 0.75}});
  return With(test, {.hidden_values = {{HiddenKind::kDepthRange, 8}}});
}

GpuCase PointSize() {
  return With({"PointSize",
               R"(
    @vertex fn vs() -> @builtin(position) vec4f { return vec4(0.5, 0.5, 0, 1); }
    @fragment fn fs() -> @location(0) f32 { return 1; })",
               {.draw = Draw{.width = 2,
                             .height = 2,
                             .colors = {Format::kR32Float},
                             .points = true,
                             .vertex_count = 1}},
               {{.values = {0, 1, 0, 0}}}},
              {.emit_point_size = true}, {Target::kSpirv, Target::kMsl, Target::kGlsl});
}

GpuCase FixedSampleMask(std::string name, const std::string& fragment, double coverage) {
  GpuCase test = FragmentCase(std::move(name), fragment,
                              {.samples = 4, .colors = {Format::kRgba8Unorm}}, {255 * coverage});
  test.expected[0].tolerance = 1;
  return With(test, {.sample_mask = 0b0111});
}

GpuCase DroppedOutputs() {
  return With({"DroppedVertexOutputs",
               R"(
    struct Out { @builtin(position) p: vec4f, @location(0) unread: vec3f, @location(1) read: f32 }
    @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
      return Out(vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i], 0, 1), vec3(1), 2);
    }
    @fragment fn fs(@location(1) read: f32) -> @location(0) f32 { return read; })",
               {.draw = Draw{.colors = {Format::kR32Float}}},
               {{.values = {2}}}},
              {.dropped_vertex_outputs = {0}});
}

// Shows the first vertex's attributes at locations 0 and 1.
GpuCase Attributes(std::string name, VertexData vertices, std::vector<double> sum) {
  return {std::move(name),
          R"(
    struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) v: vec4f }
    @vertex fn vs(@builtin(vertex_index) i: u32, @location(0) a: vec4f, @location(1) b: vec4i)
        -> Varyings {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Varyings(vec4(xy, 0, 1), a + vec4f(b) * 10);
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4f { return in.v; })",
          {.draw = Draw{.vertex_buffers = {std::move(vertices)}}},
          {{.values = std::move(sum)}}};
}

GpuCase BgraAttribute() {
  const VertexBuffer layout = {.stride = 8, .attributes = {{0, 0, "unorm8x4"}, {1, 4, "sint32"}}};
  return With(Attributes("BgraAttribute", {layout, Pack<uint32_t>({0x000033ff, 2, 0, 0, 0, 0})},
                         {20, 0.2, 1, 10}),
              {.bgra_locations = {0}});
}

// The buffer ends after the first vertex: the others must not read past it.
GpuCase VertexPulling() {
  const VertexBuffer layout = {
      .slot = 5, .stride = 1024, .attributes = {{0, 4, "float16x2"}, {1, 2, "sint8x2"}}};
  return With(Attributes("VertexPulling", {layout, Pack<uint32_t>({0x03fe0000, 0xc0003800})},
                         {-19.5, 28, 0, 11}),
              {.vertex_buffers = {layout}}, {Target::kSpirv, Target::kMsl, Target::kGlsl});
}

// One attribute ends with its buffer, and the other would start at a product that wraps round to 0.
// The pulled buffers keep clear of the one that both stages read.
GpuCase PullingByInstance() {
  const VertexData last = {
      {.slot = 0, .stride = 12, .per_instance = true, .attributes = {{0, 2, "uint16"}}},
      Pack<uint32_t>({0, 0, 0, 0, 0, 0, 0x70001})};
  const VertexData wrapped = {
      {.slot = 1, .stride = 1U << 31, .per_instance = true, .attributes = {{1, 0, "uint32"}}},
      Pack<uint32_t>({9})};
  const VertexData fixed = {{.slot = 2, .stride = 0, .attributes = {{2, 7, "uint8"}}},
                            Pack<uint32_t>({0, 0x05010203})};
  return With({"PullingByInstance",
               R"(
    @group(0) @binding(0) var<storage> scale: u32;
    struct Varyings { @builtin(position) position: vec4f, @location(0) @interpolate(flat) v: vec4u }
    @vertex fn vs(@builtin(vertex_index) i: u32, @location(0) last: u32, @location(1) wrapped: u32,
                  @location(2) fixed: u32) -> Varyings {
      let xy = array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i];
      return Varyings(vec4(xy, 0, 1), vec4(last, wrapped, fixed, scale));
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4u { return in.v * scale; })",
               {.buffers = {{.data = Pack<uint32_t>({10})}},
                .draw = Draw{.colors = {Format::kRgba32Uint},
                             .vertex_buffers = {last, wrapped, fixed},
                             .instance_count = 3}},
               {{.values = {70, 0, 50, 100}}}},
              {.vertex_buffers = {last.layout, wrapped.layout, fixed.layout}},
              {Target::kSpirv, Target::kMsl, Target::kGlsl});
}

GpuCase PixelCenter() {
  GpuCase test =
      FragmentCase("PixelCenter", R"(
    @fragment fn fs(@builtin(position) p: vec4f, @builtin(sample_index) i: u32)
        -> @location(0) vec4f {
      return vec4f(abs(p - vec4(0.5, 0.5, 0.5, 1)) < vec4(0.01 + f32(i) / 1000));
    })",
                   {.width = 1, .height = 1, .samples = 4, .colors = {Format::kRgba8Unorm}},
                   {255, 255, 255, 255});
  return With(test, {.pixel_center_location = 3}, {Target::kSpirv, Target::kGlsl});
}

// Uses everything that a safety switch touches, but safely, so the result must not change.
GpuCase Ordinary(std::string name, Options options, std::vector<Target> targets = NativeTargets()) {
  GpuCase test = ComputeCase(std::move(name), R"(
    override scale: i32 = 3;
    var<workgroup> shared_sum: array<atomic<i32>, 2>;
    fn halve(x: i32, by: i32) -> i32 { return x / by + x % by; }
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
      atomicStore(&shared_sum[i], 0);
      workgroupBarrier();
      var n = 20 + i32(i);
      while n > 3 { n = halve(n, 2 + i32(i)); }
      atomicAdd(&shared_sum[1], n);
      workgroupBarrier();
      out[i] = atomicLoad(&shared_sum[i]) * scale + dot4I8Packed(0xff02u + i, 0x0301u);
    })",
                             {-1, 18});
  return With(test, std::move(options), std::move(targets));
}

GpuCase Overrides() {
  GpuCase test = Ordinary("Overrides", {.overrides = {{"scale", -2}}}, {});
  test.expected[0].values = {-1, -12};
  return test;
}

// One binary. The ids are 0 for `width`, 3 for `n`, 4 for the count of `pairs`, 5 and 6 for the
// rest.
GpuCase Specialized(std::string name, std::vector<std::array<uint32_t, 2>> constants,
                    std::vector<double> out) {
  GpuCase test = ComputeCase(std::move(name), R"(
    override width = 2u;
    override n = 4;
    override gain = 1.5;
    override negate = false;
    override half_gain = gain / 2;
    var<private> bias = i32(half_gain * 4) * select(1, -1, negate);
    var<workgroup> tile: array<i32, n>;
    var<workgroup> pairs: array<array<atomic<i32>, 2>, max(n / 2, 1) + 1>;
    @compute @workgroup_size(width, 2) fn main(@builtin(local_invocation_index) i: u32) {
      atomicAdd(&pairs[i + 1000][1], 1);
      if i == 0 { tile[i + 1000] = 7; }
      workgroupBarrier();
      if i != 0 { return; }
      for (var k = 0; k < n; k++) { out[0] += (tile[k] + 1) * (k + 1); }
      for (var k = 0; k < 20; k++) {
        out[1] += atomicLoad(&pairs[k][0]) + i32(atomicLoad(&pairs[k][1]) == 0);
      }
      out[2] = atomicLoad(&pairs[i + 1000][1]);
      out[3] = bias + 100 * i32(width);
    })",
                             std::move(out));
  test.scene.spec_constants = std::move(constants);
  return With(test, {.spec_constants = true}, {Target::kSpirv});
}

}  // namespace

std::vector<GpuCase> OptionCases() {
  const std::vector<Target> spirv = {Target::kSpirv};
  return {
      Bindings(),
      Immediates("Immediates", {}),
      Immediates("ImmediatesAtOffset", {.hidden_values = {{HiddenKind::kNumWorkgroups, 4}},
                                        .immediate_offset = 32,
                                        .immediate_size = 128}),
      With(BufferRange("BufferSize", {4, 1}),
           {.hidden_values = {{HiddenKind::kBufferSize, 4, {0, 1}}}}),
      With(BufferRange("BufferSizeAndOffset", {4, 5}),
           {.hidden_values = {{HiddenKind::kBufferSize, 4, {0, 1}},
                              {HiddenKind::kBufferOffset, 0, {0, 1}}}},
           {Target::kHlsl, Target::kHlslFxc}),
      FirstVertexAndInstance(),
      DepthClamp(),
      PointSize(),
      FixedSampleMask("SampleMask", "@fragment fn fs() -> @location(0) vec4f { return vec4(1); }",
                      0.75),
      FixedSampleMask("SampleMaskWithShaders", R"(
        struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
        @fragment fn fs() -> Out { return Out(vec4(1), 14); })",
                      0.5),
      DroppedOutputs(),
      BgraAttribute(),
      VertexPulling(),
      PullingByInstance(),
      PixelCenter(),
      Overrides(),
      Specialized("SpecConstantDefaults", {}, {38, 2, 4, 203}),
      Specialized("SpecConstantsSet", {{0, 5}, {3, 30}, {5, 0x40a00000}, {6, 1}},
                  {675, 15, 10, 490}),
      Specialized("SpecConstantCountSet", {{0, 1}, {3, 1}, {4, 9}}, {8, 8, 2, 103}),
      Ordinary("Renamed", {.entry_point_name = "start", .rename_all = true}),
      Ordinary("DebugInfo", {.debug_info = true, .file_name = "a \"b\"\n é日.wgsl"}),
      Ordinary("Unguarded", {.disable_robustness = true,
                             .disable_workgroup_init = true,
                             .disable_integer_guards = true,
                             .disable_loop_bounds = true}),
      Ordinary("DeviceGuarded", {.disable_buffer_robustness = true,
                                 .disable_texture_robustness = true,
                                 .robust_bindings = {{0, 0}},
                                 .disable_range_analysis = true}),
      Ordinary("MaximalReconvergence", {.maximal_reconvergence = true}, spirv),
      Ordinary("SubgroupUniformControlFlow", {.subgroup_uniform_control_flow = true}, spirv),
  };
}

}  // namespace umber::test

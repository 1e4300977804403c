//! case the stages of a module agree on slots
@group(1) @binding(0) var<uniform> tint: vec4f;
@group(0) @binding(4) var<uniform> camera: mat4x4f;
@group(0) @binding(7) var<storage> weights: array<f32>;
@group(2) @binding(0) var heights: texture_2d<f32>;
var<immediate> scale: f32;
@vertex fn vertex() -> @builtin(position) vec4f {
  return camera * textureLoad(heights, vec2(0), 0) * scale;
}
@fragment fn fragment() -> @location(0) vec4f {
  return tint * weights[0] * textureLoad(heights, vec2(0), 0) * scale;
}
//! run glsl {"entry_point":"vertex"}
//! check: layout(std140, binding = 0) uniform camera_vs {
//! check: layout(binding = 16) uniform highp sampler2D heights_vs;
//! check: layout(std140, binding = 2) uniform immediates_
//! run glsl {"entry_point":"fragment"}
//! check: layout(std430, binding = 0) readonly buffer weights_fs {
//! check: layout(std140, binding = 1) uniform tint_fs {
//! check: layout(binding = 0) uniform highp sampler2D heights_fs;
//! check: layout(std140, binding = 3) uniform immediates_
//! run glsl {"entry_point":"fragment","bindings":[{"source":{"group":0,"binding":4},"target":{"group":0,"binding":1}}]}
//! check: layout(std140, binding = 0) uniform tint_fs {
//! check: layout(std140, binding = 3) uniform immediates_
//! run glsl {"entry_point":"vertex","glsl_version":300}
//! check-not: binding

//! case a variable for each pair, and none for a query
@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var plain: sampler;
@group(0) @binding(2) var less: sampler_comparison;
fn shadow(t: texture_depth_2d, s: sampler_comparison) -> f32 {
  return textureSampleCompare(t, s, vec2f(textureDimensions(t)), 0.5);
}
@fragment fn main() -> @location(0) f32 {
  return shadow(depth, less) + textureSample(depth, plain, vec2(0));
}
//! run glsl
//! check: uniform highp sampler2D depth_plain_
//! check: uniform highp sampler2DShadow depth_less_
//! check-count 2: uniform
//! run glsl {"combined_samplers":[{"texture":{"group":0,"binding":0},"sampler":{"group":0,"binding":1},"name":"mine","unit":0}]}
//! check: layout(binding = 0) uniform highp sampler2D mine;
//! check: layout(binding = 1) uniform highp sampler2DShadow depth_less_
//! check: texture(mine, vec2(0.0)).x

//! case only ES needs to be told the number of levels
@group(0) @binding(0) var t: texture_2d<f32>;
@fragment fn main() -> @location(0) u32 { return textureNumLevels(t); }
//! run glsl
//! check: .value[0u].x
//! run glsl {"glsl_desktop":true}
//! check: uint(textureQueryLevels(t_fs))

//! case padding only where attributes ask for it
struct Plain { a: vec3f, b: f32 }
struct Spaced { @size(12) a: f32, b: f32 }
struct Both { plain: Plain, spaced: Spaced }
@group(0) @binding(0) var<storage, read_write> both: Both;
@compute @workgroup_size(1) fn main() { both.plain.b = both.spaced.b; }
//! run glsl
//! check: uint umber_padding4[2];
//! check-count 1: umber_padding
//! check: both_.plain_.b_ = both_.spaced_.b_;
//! check-not: coherent

//! case a storage barrier needs coherent buffers
@group(0) @binding(0) var<storage, read_write> data: array<u32, 2>;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  data[i] = i;
  storageBarrier();
}
//! run glsl
//! check: coherent buffer
//! check: memoryBarrierBuffer();
//! check: barrier();

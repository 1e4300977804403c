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

//! case a load shares the unit of a sampler, whichever comes first
@group(0) @binding(0) var a: texture_2d<f32>;
@group(0) @binding(1) var b: texture_2d<f32>;
@group(0) @binding(2) var s: sampler;
@fragment fn main() -> @location(0) vec4f {
  let first = textureLoad(a, vec2(0), 0) + textureSample(b, s, vec2(0));
  return first + textureSample(a, s, vec2(0)) + textureLoad(b, vec2(0), 0);
}
//! run glsl
//! check-count 2: uniform
//! check: texelFetch(a_s_
//! check: texelFetch(b_s_
//! run glsl {"combined_samplers":[{"texture":{"group":0,"binding":0},"name":"a","unit":7},{"texture":{"group":0,"binding":1},"name":"b","unit":8}]}
//! check-count 4: uniform
//! check: texelFetch(a,
//! check: texelFetch(b,

//! case but not that of a comparison sampler
@group(0) @binding(0) var a: texture_depth_2d;
@group(0) @binding(1) var b: texture_depth_2d;
@group(0) @binding(2) var s: sampler_comparison;
@fragment fn main() -> @location(0) f32 {
  let first = textureLoad(a, vec2(0), 0) + textureSampleCompare(b, s, vec2(0), 1);
  return first + textureSampleCompare(a, s, vec2(0), 1) + textureLoad(b, vec2(0), 0);
}
//! run glsl
//! check-count 4: uniform
//! check: texelFetch(a_fs,
//! check: texelFetch(b_fs,

//! case two pairs with one name
@compute @workgroup_size(1) fn main() {}
//! run glsl {"combined_samplers":[{"texture":{"group":0,"binding":0},"name":"t","unit":7},{"texture":{"group":0,"binding":1},"name":"t","unit":8}]}
//! error invalid-option nowhere: the combined samplers at units 7 and 8 are both named 't'

//! case hidden values as plain uniforms
@group(0) @binding(0) var t: texture_2d<f32>;
@fragment fn main() -> @location(0) u32 { return textureNumLevels(t); }
//! run glsl --glsl-plain-uniforms
//! check: uniform uvec4 immediates_
//! check-not: std140

//! case the stages of a module agree on the extra slots of external textures
@group(0) @binding(1) var both: texture_external;
@group(0) @binding(0) var heights: texture_external;
@group(0) @binding(2) var<uniform> lift: vec4f;
var<immediate> scale: f32;
@vertex fn vs() -> @builtin(position) vec4f {
  return (textureLoad(heights, vec2(0)) + textureLoad(both, vec2(0)) + lift) * scale;
}
@fragment fn fs() -> @location(0) vec4f { return textureLoad(both, vec2(0)) * scale; }
//! run spvasm {"entry_point":"vs"}
//! check: %heights_plane1 Binding 3
//! check: %heights_parameters Binding 4
//! check: %both_plane1 Binding 5
//! check: %both_parameters Binding 6
//! run spvasm {"entry_point":"fs"}
//! check: %both_plane1 Binding 5
//! check: %both_parameters Binding 6
//! run hlsl {"entry_point":"vs"}
//! check: register(b7)
//! run hlsl {"entry_point":"fs"}
//! check: register(b7)

//! case a slot that the caller chose is kept free in the other stage
@group(0) @binding(0) var heights: texture_external;
@group(0) @binding(1) var video: texture_external;
@group(0) @binding(2) var<uniform> lift: vec4f;
@group(0) @binding(3) var<storage> tint: vec4f;
@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f {
  return p + textureLoad(heights, vec2(0)) + lift + tint;
}
@fragment fn fs() -> @location(0) vec4f { return textureLoad(video, vec2(0)) * tint * lift; }
@fragment fn plain() -> @location(0) vec4f { return textureLoad(video, vec2(0)); }
//! run spvasm {"entry_point":"plain","external_textures":[{"source":{"group":0,"binding":0},"plane0":{"group":0,"binding":0},"plane1":{"group":0,"binding":4},"parameters":{"group":0,"binding":5}}],"bindings":[{"source":{"group":0,"binding":2},"target":{"group":0,"binding":6}}]}
//! check: %video_plane1 Binding 7
//! check: %video_parameters Binding 8
//! run glsl {"entry_point":"vs","external_textures":[{"source":{"group":0,"binding":0},"plane0":{"group":0,"binding":0},"plane1":{"group":0,"binding":0},"parameters":{"group":0,"binding":0}}],"vertex_buffers":[{"slot":0,"stride":16,"attributes":[{"location":0,"offset":0,"format":"float32x4"}]}]}
//! check: binding = 3) uniform lift_vs
//! check: binding = 1) readonly buffer tint_vs
//! check: binding = 0) readonly buffer vertices_
//! run glsl {"entry_point":"fs","external_textures":[{"source":{"group":0,"binding":0},"plane0":{"group":0,"binding":0},"plane1":{"group":0,"binding":0},"parameters":{"group":0,"binding":0}}],"vertex_buffers":[{"slot":0,"stride":16,"attributes":[{"location":0,"offset":0,"format":"float32x4"}]}]}
//! check: binding = 3) uniform lift_fs
//! check: binding = 1) readonly buffer tint_fs

// Without register spaces, a vertex buffer is numbered with the textures.
//! run hlsl-fxc {"entry_point":"vs","hlsl_shader_model":"5.0","vertex_buffers":[{"slot":0,"stride":16,"attributes":[{"location":0,"offset":0,"format":"float32x4"}]}]}
//! check-count 1: register(t0)
//! check: ByteAddressBuffer vertices_
//! check: register(t0)

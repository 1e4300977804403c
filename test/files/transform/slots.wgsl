//! case the stages of a module agree on the extra slots of external textures
@group(0) @binding(1) var both: texture_external;
@group(0) @binding(0) var heights: texture_external;
@group(0) @binding(2) var<uniform> lift: vec4f;
var<immediate> scale: f32;
@vertex fn vs() -> @builtin(position) vec4f {
  return (textureLoad(heights, vec2(0)) + textureLoad(both, vec2(0)) + lift) * scale;
}
@fragment fn fs() -> @location(0) vec4f { return textureLoad(both, vec2(0)) * scale; }
//! run lowered --target spirv {"entry_point":"vs"}
//! check: @slot(0, 3) var _heights_plane1
//! check: @slot(0, 4) var<uniform> _heights_parameters
//! check: @slot(0, 5) var _both_plane1
//! check: @slot(0, 6) var<uniform> _both_parameters
//! run lowered --target spirv {"entry_point":"fs"}
//! check: @slot(0, 5) var _both_plane1
//! check: @slot(0, 6) var<uniform> _both_parameters
//! run lowered --target hlsl {"entry_point":"vs"}
//! check: @slot(0, 7) var<immediate>
//! run lowered --target hlsl {"entry_point":"fs"}
//! check: @slot(0, 7) var<immediate>
//! run spvasm {"entry_point":"vs"}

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
//! run lowered --target spirv {"entry_point":"plain","external_textures":[{"source":{"group":0,"binding":0},"plane0":{"group":0,"binding":0},"plane1":{"group":0,"binding":4},"parameters":{"group":0,"binding":5}}],"bindings":[{"source":{"group":0,"binding":2},"target":{"group":0,"binding":6}}]}
//! check: @slot(0, 7) var _video_plane1
//! check: @slot(0, 8) var<uniform> _video_parameters
//! run lowered --target glsl {"entry_point":"vs","external_textures":[{"source":{"group":0,"binding":0},"plane0":{"group":0,"binding":0},"plane1":{"group":0,"binding":0},"parameters":{"group":0,"binding":0}}],"vertex_buffers":[{"slot":0,"stride":16,"attributes":[{"location":0,"offset":0,"format":"float32x4"}]}]}
//! check: @slot(0, 3) var<uniform> lift
//! check: @slot(0, 1) var<storage, read> tint
//! check: @slot(0, 0) var<storage, read> _vertices
//! run lowered --target glsl {"entry_point":"fs","external_textures":[{"source":{"group":0,"binding":0},"plane0":{"group":0,"binding":0},"plane1":{"group":0,"binding":0},"parameters":{"group":0,"binding":0}}],"vertex_buffers":[{"slot":0,"stride":16,"attributes":[{"location":0,"offset":0,"format":"float32x4"}]}]}
//! check: @slot(0, 1) var<storage, read> tint
//! check: @slot(0, 3) var<uniform> lift

// Without register spaces, a vertex buffer is numbered with the textures.
//! run hlsl-fxc {"entry_point":"vs","hlsl_shader_model":"5.0","vertex_buffers":[{"slot":0,"stride":16,"attributes":[{"location":0,"offset":0,"format":"float32x4"}]}]}
//! check-count 1: register(t0)
//! check: ByteAddressBuffer vertices_
//! check: register(t0)

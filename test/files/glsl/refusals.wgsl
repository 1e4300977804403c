//! case compute in WebGL
@compute @workgroup_size(1) fn main() {} //! error unsupported: GLSL ES 3.00 has no compute shaders
//! run glsl {"glsl_version":300}

//! case resources that WebGL lacks
@group(0) @binding(0) var<storage> a: f32; //! error unsupported: has no storage buffers
@group(0) @binding(1) var b: texture_storage_2d<r32float, read>; //! error unsupported: has no storage textures
@group(0) @binding(2) var c: texture_multisampled_2d<f32>; //! error unsupported: has no multisampled textures
@group(0) @binding(3) var d: texture_cube_array<f32>; //! error unsupported: has no cube array textures
@fragment fn main() -> @location(0) vec4f {
  return a + textureLoad(b, vec2(0)) + textureLoad(c, vec2(0), 0) + f32(textureNumLayers(d));
}
//! run glsl {"glsl_version":300}

//! case gathering from a cube in WebGL
@group(0) @binding(0) var t: texture_cube<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main() -> @location(0) vec4f {
  return textureGather(0, t, s, vec3(1)); //! error unsupported: has no gathering from cube textures
}
//! run glsl {"glsl_version":300}

//! case f16 and subgroups in WebGL
enable f16;
enable subgroups;
@fragment fn main(@location(0) x: f32) -> @location(0) f32 {
  let sum = subgroupAdd(x); //! error unsupported: has no subgroups
  let half = f16(sum); //! error unsupported: has no f16
  return f32(half);
}
//! run glsl {"glsl_version":300}

//! case storage formats of desktop GLSL
@group(0) @binding(0) var a: texture_storage_2d<rg32float, write>; //! error unsupported: GLSL ES 3.10 has no storage textures of this format
@group(0) @binding(1) var b: texture_storage_2d<rgba8unorm, read_write>; //! error unsupported: has no read-write storage textures
@compute @workgroup_size(1) fn main() { textureStore(a, vec2(0), textureLoad(b, vec2(0))); }
//! run glsl

//! case clip distances in ES
enable clip_distances;
struct Out {
  @builtin(position) position: vec4f,
  @builtin(clip_distances) distances: array<f32, 1>, //! error unsupported: GLSL ES 3.20 has no clip distances
}
@vertex fn main() -> Out { return Out(); }
//! run glsl {"glsl_version":320}

//! case 64-bit atomics
enable atomic_vec2u_min_max;
@group(0) @binding(0) var<storage, read_write> a: atomic<vec2u>; //! error unsupported: GLSL 4.50 has no 64-bit atomics
@compute @workgroup_size(1) fn main() { atomicStoreMax(&a, vec2(1, 2)); }
//! run glsl {"glsl_desktop":true}

//! case subgroup size
enable subgroups, subgroup_size_control;
@compute @workgroup_size(32) @subgroup_size(32) fn main() {} //! error unsupported: has no choice of subgroup size
//! run glsl

//! case wrong options
@compute @workgroup_size(1) fn main() {}
//! run glsl {"glsl_version":340,"combined_samplers":[{"texture":{"group":0,"binding":0},"name":"a; b","unit":2}]}
//! error invalid-option nowhere: the GLSL version must be
//! error invalid-option nowhere: at unit 2 is not a GLSL identifier

//! case bindings, locations and counts, by version
@group(0) @binding(0) var<uniform> grid: array<array<vec4f, 2>, 2>;
@group(0) @binding(1) var t: texture_2d<f32>;
@group(0) @binding(2) var samples: texture_multisampled_2d<f32>;
@fragment fn main(@location(3) x: f32) -> @location(0) vec4f {
  return grid[0][1] * dpdxFine(x) + f32(textureNumLevels(t) + textureNumSamples(samples)) +
         textureLoad(t, vec2(0), 0);
}
//! run glsl --glsl-version 330
//! check: #version 330
//! check: vec4 value[2];
//! check: in float umber_location3;
//! check-not: binding
//! check-not: location = 3
//! run glsl --glsl-version 410
//! check: layout(location = 3) in float
//! check-not: binding
//! run glsl --glsl-version 420
//! check: layout(binding = 0) uniform sampler2D t_fs;
//! check-not: textureQueryLevels
//! run glsl --glsl-version 440
//! check: vec4 value[2][2];
//! check: dFdx(
//! check: textureQueryLevels(t_fs)
//! check-not: textureSamples

//! case what 3.30 lacks
@group(0) @binding(0) var<storage> a: f32; //! error unsupported: GLSL 3.30 has no storage buffers
@group(0) @binding(1) var d: texture_cube_array<f32>; //! error unsupported: has no cube array textures
@fragment fn main() -> @location(0) f32 { return a + f32(textureNumLayers(d)); }
//! run glsl --glsl-version 330

//! case compute needs 4.30
@compute @workgroup_size(1) fn main() {} //! error unsupported: GLSL 4.20 has no compute shaders
//! run glsl --glsl-version 420

//! case images in 4.20 need an extension for their sizes
@group(0) @binding(0) var image: texture_storage_2d<r32float, read>;
@fragment fn main() -> @location(0) vec2u { return textureDimensions(image); }
//! run glsl --glsl-version 420
//! check: #extension GL_ARB_shader_image_size : require
//! run glsl --glsl-version 430
//! check-not: #extension

//! case half floats before 4.20
@fragment fn main(@location(0) v: vec2f) -> @location(0) vec2f {
  return unpack2x16float(pack2x16float(v));
}
//! run lowered --target glsl --glsl-version 410 --stop-after half-packing
//! check: fn _to_half(
//! check: fn _from_half(
//! run glsl --glsl-version 420
//! check: unpackHalf2x16(packHalf2x16(

//! case the pixel's centre
@fragment fn main(@builtin(position) p: vec4f, @builtin(sample_index) i: u32) -> @location(0) vec4f {
  return p * f32(i);
}
//! run glsl {"pixel_center_location":2}
//! check: #extension GL_OES_shader_multisample_interpolation : require
//! check: interpolateAtOffset(umber_location2, vec2(0.0))
//! run glsl {"pixel_center_location":2,"glsl_version":400}
//! check: interpolateAtOffset(umber_location2, vec2(0.0))
//! check-not: #extension

//! case texel addresses
@group(0) @binding(0) var t: texture_2d_array<f32>;
@group(0) @binding(1) var image: texture_storage_2d<bgra8unorm, write>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
  textureStore(image, id.xy, textureLoad(t, id.xy, 0, id.z));
}
//! run glsl {"glsl_desktop":true}
//! check: layout(rgba8, binding = 0) writeonly
//! check: min(id_.z, uint(textureQueryLevels(t_cs)) - 1u)
//! check: imageSize(image_cs)
//! check: .zyxw);
//! check-count 2: min(
//! run glsl {"glsl_desktop":true,"disable_texture_robustness":true}
//! check-not: min(
//! check-not: imageSize

//! case bias
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  return textureSampleBias(t, s, uv, uv.x) + textureSampleBias(t, s, uv, -20);
}
//! run glsl
//! check: clamp(uv_.x, -16.0, 15.99)
//! check: uv_, -16.0)

//! case layers
@group(0) @binding(0) var t: texture_2d_array<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
  return textureGather(0, t, s, vec2(0), i) + textureSample(t, s, vec2(0), -3) +
         textureSampleLevel(t, s, vec2(0), 0xffffffffu, 0);
}
//! run glsl
//! check: float(min(i_, 65535u))
//! check: vec3(vec2(0.0), 0.0)
//! check: vec3(vec2(0.0), 65535.0)

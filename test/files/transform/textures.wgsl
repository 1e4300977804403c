//! case texel addresses
@group(0) @binding(0) var t: texture_2d_array<f32>;
@group(0) @binding(1) var image: texture_storage_2d<bgra8unorm, write>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
  textureStore(image, id.xy, textureLoad(t, id.xy, 0, id.z));
}
//! run lowered --target glsl --stop-after texel-clamps {"glsl_desktop":true}
//! check: let _value: u32 = min(id.z, textureNumLevels(t) - 1u);
//! check: if all(_value#2 < textureDimensions(image)) {
//! check: textureStore(image, coordinates: _value#2, value: textureLoad(t,
//! check: coordinates: min(id.xy, textureDimensions(t, level: _value) - vec2<u32>(1u))
//! check: level: _value)
//! check-count 2: min(
//! run lowered --target glsl --stop-after texel-clamps {"glsl_desktop":true,"disable_texture_robustness":true}
//! check: textureStore(image, coordinates: id.xy, value: textureLoad(t, coordinates: id.xy, array_index: 0i, level: id.z));
//! run glsl {"glsl_desktop":true}

//! case a BGRA storage texture is RGBA with a swizzle
@group(0) @binding(0) var source: texture_storage_2d<bgra8unorm, read>;
@group(0) @binding(1) var image: texture_storage_2d<bgra8unorm, write>;
@fragment fn main(@location(0) color: vec4f) -> @location(0) vec4f {
  textureStore(image, vec2u(), color);
  return textureLoad(source, vec2u());
}
//! run lowered --target spirv --stop-after bgra-storage {"disable_robustness":true}
//! check: var image: texture_storage_2d<rgba8unorm, write>;
//! check: textureStore(image, coordinates: vec2<u32>(0u), value: color.zyxw);
//! check: return textureLoad(source, coordinates: vec2<u32>(0u)).zyxw;
//! run lowered --target msl --stop-after bgra-storage
//! check: var image: texture_storage_2d<bgra8unorm, write>;
//! check-not: zyxw

//! case an external texture is two planes and their parameters
@group(0) @binding(0) var video: texture_external;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  return textureLoad(video, textureDimensions(video) / 2) + textureSampleBaseClampToEdge(video, s, uv);
}
//! run lowered --target spirv --stop-after texel-clamps
//! check: var video: texture_external;
//! run lowered --target spirv --stop-after external-textures
//! check: var _video_plane0: texture_2d<f32>;
//! check: var _video_plane1: texture_2d<f32>;
//! check: var<uniform> _video_parameters: _ExternalTexture;
//! check: return _load_external(_video_parameters.size / 2u) + _sample_external(uv);
//! check-not: texture_external

//! case a sample stays half a texel from the edge
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  return textureSampleBaseClampToEdge(t, s, uv);
}
//! run lowered --target spirv --stop-after sampling-clamps
//! check: let _margin: vec2<f32> = 0.5f / vec2<f32>(textureDimensions(t));
//! check: textureSampleLevel(t, sampler: s, coordinates: clamp(uv, _margin, 1.0f - _margin), level: 0.0f);

//! case bias
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  return textureSampleBias(t, s, uv, uv.x) + textureSampleBias(t, s, uv, -20);
}
//! run lowered --target glsl --stop-after sampling-clamps
//! check: bias: clamp(uv.x, -16.0f, 15.99f))
//! check: bias: -16.0f)

//! case layers
@group(0) @binding(0) var t: texture_2d_array<f32>;
@group(0) @binding(1) var s: sampler;
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
  return textureGather(0, t, s, vec2(0), i) + textureSample(t, s, vec2(0), -3) +
         textureSampleLevel(t, s, vec2(0), 0xffffffffu, 0);
}
//! run lowered --target glsl --stop-after sampling-clamps
//! check: array_index: min(i, 65535u))
//! check: array_index: 0i)
//! check: array_index: 65535u, level: 0.0f)

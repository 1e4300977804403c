//! case registers follow groups and bindings
@group(0) @binding(0) var<uniform> scale: f32;
@group(0) @binding(1) var<storage> input: array<vec3f>;
@group(1) @binding(2) var<storage, read_write> result: vec4f;
@group(1) @binding(3) var picture: texture_2d<f32>;
@group(2) @binding(0) var nearest: sampler;
@group(2) @binding(1) var canvas: texture_storage_2d<rgba8unorm, write>;
@fragment fn paint() -> @location(1) vec4f {
  result = textureSample(picture, nearest, input[0].xy * scale);
  textureStore(canvas, vec2(0), result);
  return result;
}
//! run hlsl
//! check: register(b0) { uint4 scale_[1]; };
//! check: ByteAddressBuffer input_ : register(t1);
//! check: RWByteAddressBuffer result_ : register(u2, space1);
//! check: Texture2D<float4> picture_ : register(t3, space1);
//! check: SamplerState nearest_ : register(s0, space2);
//! check: RWTexture2D<unorm float4> canvas_ : register(u1, space2);
//! run hlsl-fxc {"bindings":[{"source":{"group":1,"binding":3},"target":{"group":7,"binding":9}}]}
//! check: picture_ : register(t9, space7);

// Shader model 5.0 has no spaces, and its u registers come after the render targets.
//! run hlsl-fxc {"hlsl_shader_model":"5.0"}
//! check: input_ : register(t0);
//! check: result_ : register(u2);
//! check: picture_ : register(t1);
//! check: nearest_ : register(s0);
//! check: canvas_ : register(u3);
//! check-not: space

//! case the immediate block
var<immediate> offset: u32;
@group(0) @binding(0) var<storage, read_write> result: u32;
@compute @workgroup_size(1) fn main(@builtin(num_workgroups) count: vec3u) {
  result = offset + count.z;
}
//! run hlsl {"immediate_binding":{"group":5,"binding":6}}
//! check: register(b6, space5)

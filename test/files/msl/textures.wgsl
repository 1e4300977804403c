//! case arguments go where Metal has them
@group(0) @binding(0) var layers: texture_2d_array<f32>;
@group(0) @binding(1) var shadow: texture_depth_cube;
@group(0) @binding(2) var s: sampler;
@group(0) @binding(3) var c: sampler_comparison;
@fragment fn fs(@location(0) p: vec3f, @location(1) @interpolate(flat) i: i32) {
  let uv = p.xy;
  let a = textureGather(2, layers, s, uv, i);
  let b = textureSampleGrad(layers, s, uv, 1u, p.yz, p.zx, vec2(1, -1));
  let d = textureSampleCompareLevel(shadow, c, p, 0.5);
  let e = textureSampleLevel(shadow, s, p, i);
}
//! run msl
//! check: g.layers_.gather(g.s_, uv_, uint(min(max(i_, 0), 65535)), int2(0), component::z)
//! check: g.layers_.sample(g.s_, uv_, 1u, gradient2d(p_.yz, p_.zx), int2(1, -1))
//! check: g.shadow_.sample_compare(g.c_, p_, 0.5f, level(0.0f))
//! check: g.shadow_.sample(g.s_, p_, level(float(i_)))

//! case an invocation reads what it wrote
@group(0) @binding(0) var both: texture_storage_1d<r32uint, read_write>;
@group(0) @binding(1) var sink: texture_storage_2d<bgra8unorm, write>;
@compute @workgroup_size(1) fn main() {
  textureStore(both, 1u, vec4(2));
  textureStore(sink, vec2u(), vec4f(textureLoad(both, 1u)));
}
//! run msl {"disable_robustness": true}
//! check: g.both_.write(uint4(2u), 1u);
//! check: g.both_.fence();
//! check: g.sink_.write(float4(g.both_.read(1u)), uint2(0u));
//! check-count 2: fence

//! case linear indices run through x, then y, then z
@group(0) @binding(0) var<storage, read_write> out: vec2u;
@compute @workgroup_size(2, 3, 4) fn main(@builtin(workgroup_index) group: u32,
                                          @builtin(global_invocation_index) invocation: u32) {
  out = vec2(group, invocation);
}
//! run msl
//! check: * uint3(2u, 3u, 4u)
//! check: value_5.x + value_6.x * (value_5.y + value_6.y * value_5.z)
//! check: value_7.x + value_8.x * (value_7.y + value_8.y * value_7.z)

//! case the depth at a pixel's center lies in the viewport's range
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) f32 { return p.z; }
//! run spvasm {"pixel_center_location":3,"hidden_values":[{"kind":"depth-range","offset":0}]}
//! check-count 1: FMix
//! run spvasm {"pixel_center_location":3}
//! check-not: FMix

//! case a helper invocation stores no texel and no atomic
@group(0) @binding(0) var image: texture_storage_2d<r32uint, write>;
@group(0) @binding(1) var<storage, read_write> flag: atomic<u32>;
@fragment fn main(@builtin(position) p: vec4f) {
  if p.x > 1 { discard; }
  textureStore(image, vec2u(p.xy), vec4u(dpdx(p)));
  atomicStore(&flag, 1);
}
//! run glsl
//! check: dFdx
//! check: if (!discarded
//! check: imageStore
//! check: if (!discarded
//! check: atomicExchange
//! check: discard;

//! case a collective operation stays ahead of a later operand that discards
enable subgroups;
fn leave(x: f32) -> f32 {
  if x > 1 { discard; }
  return x;
}
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) f32 {
  return subgroupAdd(p.y) + leave(p.x);
}
//! run spvasm {"native_discard":true}
//! check: OpGroupNonUniformFAdd
//! check: OpFunctionCall %float %leave

//! case a helper's compare-exchange succeeds, and it stays in loops for its neighbours' sake
@group(0) @binding(0) var<storage, read_write> nearest: atomic<u32>;
fn slope(x: f32) -> f32 { return dpdx(x); }
@fragment fn main(@location(0) x: f32) -> @location(0) f32 {
  if x > 1 { discard; }
  while !atomicCompareExchangeWeak(&nearest, 7, u32(x)).exchanged {}
  return slope(x);
}
//! run glsl
//! check: (7u, true);
//! check: if (!discarded
//! check: atomicCompSwap
//! check-count 1: if (discarded

//! case a helper that nobody needs leaves the loops that may be endless
@group(0) @binding(0) var<storage, read_write> next: atomic<u32>;
@fragment fn main(@location(0) x: f32) -> @location(0) f32 {
  var sum = x;
  for (var i = 0; i < 4; i++) { sum += x; }
  loop {
    if sum > 100 { discard; }
    if atomicAdd(&next, 1) > 9 { return sum; }
  }
}
//! run glsl
//! check: while (true)
//! check: if (discarded
//! check: break;
//! check: atomicAdd
//! check: return 0.0;
//! check-count 2: if (discarded
//! run spvasm {"disable_loop_bounds":true}
//! check-not: OpUnreachable

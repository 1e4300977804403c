//! case a loop that may be endless runs on fuel
var<private> busy: bool;
@compute @workgroup_size(1) fn main() { while busy {} }
//! run lowered --target spirv --stop-after interface-variables
//! check-not: _fuel
//! run lowered --target spirv --stop-after loop-bounds
//! check: var _fuel: vec2<u32> = vec2<u32>(4294967295u);
//! check: while busy {
//! check: let _left: vec2<u32> = _fuel;
//! check: let _spent: vec2<bool> = _left == vec2<u32>(0u);
//! check: if all(_spent) {
//! check: break;
//! check: _fuel = _left - vec2<u32>(1u, u32(_spent.x));

//! case a counter that may wrap, or that the body changes, proves nothing
var<private> list: array<u32, 8>;
var<private> limit: u32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i <= limit; i++) {}
  for (var i = 0u; i < limit; i += 2) {}
  for (var i = 0u; i < 8; i++) { i += limit; list[i] = 1; }
  for (var i = 7u; i >= 0; i--) { list[i] = 2; }
}
//! run lowered --target spirv --stop-after loop-bounds
//! check: list[min(i#3, 7u)] = 1u;
//! check: list[min(i#4, 7u)] = 2u;
//! check-count 3: var _fuel
//! run spvasm

//! case a fixed limit is kept short of the last value, unless the loop has another way out
@group(0) @binding(0) var<uniform> radius: i32;
var<private> sum: i32;
@compute @workgroup_size(1) fn main() {
  for (var i = -radius; i <= radius; i++) { sum += i; }
  for (var i = radius; i >= -radius; i--) { sum += i; }
  for (var i = -radius; i <= radius; i++) { if sum == i { break; } }
}
//! run lowered --target spirv --stop-after loop-bounds
//! check: let _limit: i32 = min(radius, 2147483646i);
//! check: @finite_unless_limit_is_last for (var i: i32 = -radius; i <= _limit; i = i + 1i)
//! check: = max(-radius, -2147483647i);
//! check: var _fuel
//! check: i#3 <= radius;
//! check-count 1: var _fuel
//! run spvasm

//! case the bound of a loop that only returns does not lead to the code after it
@group(0) @binding(0) var<uniform> in: vec2u;
var<private> list: array<u32, 8>;
fn read(i: u32) -> u32 {
  if i >= 8 { loop { if in.y == 1 { return 5; } } }
  return list[i];
}
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i < 8; i++) {
    list[i] = read(in.x);
    loop { if in.y == 2 { return; } }
  }
}
//! run lowered --target spirv --stop-after loop-bounds
//! check: return 5u;
//! check: return 0u;
//! check: return list[i];
//! check-count 2: return;
//! run lowered --target spirv --stop-after loop-bounds {"disable_loop_bounds":true}
//! check-not: return 0u;
//! check-count 1: return;
//! run spvasm
//! run msl

//! case a helper invocation stores no texel and no atomic
@group(0) @binding(0) var image: texture_storage_2d<r32uint, write>;
@group(0) @binding(1) var<storage, read_write> flag: atomic<u32>;
@fragment fn main(@builtin(position) p: vec4f) {
  if p.x > 1 { discard; }
  textureStore(image, vec2u(p.xy), vec4u(dpdx(p)));
  atomicStore(&flag, 1);
}
//! run lowered --target spirv --stop-after helper-invocations {"disable_robustness":true}
//! check: var<private> _discarded: bool = false;
//! check: _discarded = true;
//! check: dpdx(p)
//! check: if !_discarded {
//! check: textureStore(image,
//! check: if !_discarded {
//! check: atomicStore(&flag, 1u);
//! check: main(_position);
//! check: if _discarded {
//! check: discard;
//! check-count 1: discard;
//! run glsl

//! case a collective operation stays ahead of a later operand that discards
enable subgroups;
fn leave(x: f32) -> f32 {
  if x > 1 { discard; }
  return x;
}
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) f32 {
  return subgroupAdd(p.y) + leave(p.x);
}
//! run lowered --target spirv {"native_discard":true}
//! check: let _value: f32 = subgroupAdd(p.y);
//! check: let _value#2: f32 = leave(p.x);
//! check: return _value + _value#2;
//! check-not: _discarded
//! run spvasm {"native_discard":true}

//! case a helper's compare-exchange succeeds, and it stays in loops for its neighbours' sake
@group(0) @binding(0) var<storage, read_write> nearest: atomic<u32>;
fn slope(x: f32) -> f32 { return dpdx(x); }
@fragment fn main(@location(0) x: f32) -> @location(0) f32 {
  if x > 1 { discard; }
  while !atomicCompareExchangeWeak(&nearest, 7, u32(x)).exchanged {}
  return slope(x);
}
//! run lowered --target glsl --stop-after helper-invocations
//! check: = __atomic_compare_exchange_result_u32(7u, true);
//! check: if !_discarded {
//! check: atomicCompareExchangeWeak(&nearest, 7u, u32(x));
//! check-count 1: if _discarded
//! run glsl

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
//! run lowered --target glsl --stop-after helper-invocations
//! check: loop {
//! check: if _discarded {
//! check: break;
//! check: atomicAdd(&next, 1u);
//! check: return 0.0f;
//! check-count 2: if _discarded
//! run glsl
//! run spvasm {"disable_loop_bounds":true}
//! check-not: OpUnreachable

//! case a lowered limit follows the initializer that it names
@group(0) @binding(0) var<uniform> n: u32;
var<private> sum: u32;
@compute @workgroup_size(1) fn main() {
  var i = 0u;
  for (let end = n; i <= end; i++) { sum += i; }
}
//! run lowered --target spirv
//! check: let end: u32 = n;
//! check: let _limit: u32 = min(end, 4294967294u);

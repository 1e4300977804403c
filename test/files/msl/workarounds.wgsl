//! case fences on both sides of a write
@group(0) @binding(0) var t: texture_storage_2d<r32uint, read_write>;
@compute @workgroup_size(1) fn main() { textureStore(t, vec2(0), textureLoad(t, vec2(1)) + 1); }
//! run lowered --target msl --stop-after metal-builtins
//! check: = textureLoad(t,
//! check: fence()
//! check: textureStore(t,
//! check: fence()

//! case no bits are inserted at offset 32
var<private> x: u32;
@compute @workgroup_size(1) fn main() { x = insertBits(x, x, x, x) + insertBits(x, x, 32, 0) + insertBits(x, x, 31, 1); }
//! run lowered --target msl --stop-after metal-builtins
//! check: insertBits(_a, _b, min(_offset, 31u), _count)
//! check: + insertBits(x, x, 31u, 0u) + insertBits(x, x, 31u, 1u);

//! case a clause that returns
var<private> x: u32;
fn pick() -> u32 {
  switch x {
    case 1 { return 5; }
    case 2 { { return 6; } }
    case 3 { if x > 1 { return 7; } }
    default {}
  }
  return 8;
}
@compute @workgroup_size(1) fn main() { x = pick(); }
//! run lowered --target msl --stop-after switch-returns
//! check: umber_zero)") == 0u {
//! check: return 5u;
//! check-count 2: umber_zero)")
//! run msl
//! check: static volatile constexpr constant uint umber_zero = 0u;
//! check: if (uint(umber_zero) == 0u) {
//! check: return 5u;
//! check: break;

//! case the spare bits of a ballot
enable subgroups;
var<private> votes: vec4u;
@compute @workgroup_size(8) fn main() { votes = subgroupBallot(true); }
//! run lowered --target msl --stop-after ballot-masks
//! check: 4294967295u >> (32u - min(_a, 32u)), select(0u, 4294967295u, _a > 32u), 0u, 0u);
//! check: votes = subgroupBallot(true) & _ballot_mask(_subgroup_size);
//! run msl
//! check: [[threads_per_simdgroup]]

//! case a dividend that the driver cannot know
var<private> v: vec2u;
var<private> n: i32;
@compute @workgroup_size(1) fn main() { v = v / 3; v.x %= v.y; n /= 3; }
//! run lowered --target msl --device vendor=apple,system=macos,system_version=26.6 --stop-after opaque-dividend
//! check: v = (v + _immediates[0u]) / 3u;
//! check: v.x = (v.x + _immediates[0u]) % max(v.y, 1u);
//! check: n = n / 3i;
//! run lowered --target msl --device vendor=apple,system=macos,system_version=26.6.1
//! check-not: _immediates

//! case two normalized halves of a word
var<private> x: u32;
var<private> v: vec2f;
@compute @workgroup_size(1) fn main() { v = unpack2x16snorm(x) + unpack2x16unorm(x); }
//! run lowered --target msl --device vendor=apple,id=9
//! check: 32767.0f
//! check: 65535.0f
//! check-not: unpack2x16
//! run lowered --target msl --device vendor=amd
//! check: 32767.0f
//! check: unpack2x16unorm(x)
//! run lowered --target msl --device vendor=apple,id=8
//! check: unpack2x16snorm(x) + unpack2x16unorm(x)

//! case bools in workgroup memory
struct State { flags: array<vec2<bool>, 2>, n: f32 }
struct Shared { count: atomic<u32>, done: bool, state: State }
var<workgroup> w: Shared;
@compute @workgroup_size(1) fn main() {
  w.done = !w.state.flags[1].y;
  atomicAdd(&w.count, 1);
  let state = w.state;
  w.state = state;
}
//! run lowered --target msl --device vendor=amd --stop-after workgroup-bool-as-u32
//! check: w.done = u32(!bool(w.state.flags[1i].y));
//! check: atomicAdd(&w.count, 1u);
//! check: = _convert_bools
//! check: w.state = _convert_bools
//! check: w.done = 0u;
//! run msl --device vendor=amd
//! check: array<uint2, 2> flags_;
//! check: uint done_;

//! case clamp and tanh
enable f16;
var<private> x: f32;
var<private> h: vec2h;
@compute @workgroup_size(1) fn main() { x = clamp(x, 0, 2); h = tanh(h); x = tanh(x); }
//! run lowered --target msl --device vendor=amd --stop-after tanh-in-f32
//! check: x = min(max(x, 0.0f), 2.0f);
//! check: h = vec2<f16>(tanh(vec2<f32>(h)));
//! check: x = tanh(x);

//! case a constant that holds f16
enable f16;
const halves = array(1h, 2h);
var<private> i: u32;
@compute @workgroup_size(1) fn main() { i = u32(halves[i]); }
//! run msl --device vendor=intel
//! check: static array<half, 2> halves_1() { return
//! check: halves_1()[
//! run msl
//! check: static constant array<half, 2> halves_1 =

//! case a component of a vector of bools
var<private> v: vec3<bool>;
var<private> list: array<bool, 3>;
var<private> i: u32;
@compute @workgroup_size(1) fn main() { v[i % 3] = true; list[i % 3] = true; }
//! run lowered --target msl --device vendor=intel --stop-after bool-component-by-select
//! check: v = select(v, vec3<bool>(true), vec3<u32>(i % 3u) == vec3<u32>(0u, 1u, 2u));
//! check: list[i % 3u] = true;

//! case the math mode
@compute @workgroup_size(1) fn main() {}
//! run msl
//! check: // Compile with -fmetal-math-mode=relaxed
//! check: #if __METAL_VERSION__ >= 320
//! check: #pragma METAL fp math_mode(relaxed)
//! run msl --msl-version 3.1
//! check: // Compile with -fno-fast-math
//! check-not: math_mode

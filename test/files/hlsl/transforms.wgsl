//! case a constructor is a function, except as an initializer
struct S { a: u32, b: u32 }
struct Outer { s: S }
var<private> n: u32;
var<private> s: S;
@compute @workgroup_size(1) fn main() {
  let plain = S(n, 1);
  s = S(n, 2);
  n = S(n, 3).b + array(n, 4)[n];
  let nested = Outer(S(n, 5));
}
//! run lowered --target hlsl --stop-after constructors {"disable_robustness":true}
//! check: fn _make_S(_a: u32, _b: u32) -> S {
//! check: let _made: S = S(_a, _b);
//! check: let plain: S = S(n, 1u);
//! check: s = _make_S(n, 2u);
//! check: n = _make_S(n, 3u).b + _make_array(n, 4u)[n];
//! check: let nested: Outer = _make_Outer(_make_S(n, 5u));
//! check-count 1: fn _make_S
//! run hlsl

//! case FXC's clamps of texels have no sum for a limit either
@group(0) @binding(0) var t: texture_2d_array<f32>;
@group(0) @binding(1) var video: texture_external;
@fragment fn main(@location(0) @interpolate(flat) p: vec3u) -> @location(0) vec4f {
  return textureLoad(t, p.xy, p.z, 0) + textureLoad(video, p.xy);
}
//! run lowered --target hlsl-fxc --stop-after fxc-arithmetic
//! check: ~(vec2<u32>(0u) - _size)
//! check: min(p.xy, ~(vec2<u32>(0u) - _size_of_t(0u).xy)
//! check: min(p.z, ~(0u - _size_of_t(0u).z))
//! check-not: - 1u
//! check-not: - vec2<u32>(1u)
//! run hlsl-fxc

//! case a fence goes by the order in which accesses run
@group(0) @binding(0) var<storage, read_write> a: array<u32, 4>;
@compute @workgroup_size(1) fn main() {
  a[0] = 1;
  a[1] = a[2];
}
//! run lowered --target hlsl-fxc --stop-after store-fences
//! check: a[0i] = 1u;
//! check: let _value: u32 = a[2i];
//! check: intrinsic<void>("umber_fence");
//! check: a[1i] = _value;
//! check-count 1: umber_fence

//! case an i32 literal has a type wherever nothing else would give it one
var<private> n: u32;
var<private> i: i32;
@compute @workgroup_size(1) fn main() { i = (1 << n) + select(2, 3, n == 0) + max(i, 4); }
//! run hlsl-fxc --workarounds no_unsigned_arithmetic
//! check: i_ = (int(1) << (n_ & 31u)) + (n_ == 0u ? int(3) : int(2)) + max(i_, int(4));

//! case workgroup composites become flat arrays, with atomics and f16 apart
enable f16;
struct Cell { on: bool, v: vec2f, n: atomic<i32>, h: f16, list: array<i32, 2> }
var<workgroup> cells: array<Cell, 4>;
var<workgroup> lone: f32;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
  if cells[i].on { cells[i].v.y = lone; }
  atomicMax(&cells[3].n, i32(cells[1].h));
  cells[0].list = cells[i].list;
}
//! run hlsl --workarounds workgroup_words
//! check: groupshared float lone_;
//! check: groupshared uint cells_[20];
//! check: groupshared float16_t cells_
//! check: groupshared int cells_
//! check: * 5u + 2u] = asuint(
//! check: InterlockedMax(cells_
//! check-not: Cell_T cells
//! run hlsl
//! check: groupshared Cell_T cells_[4];

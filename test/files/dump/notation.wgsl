//! case parentheses stand only where WGSL needs them
@fragment fn main(@location(0) @interpolate(flat) v: vec3i) {
  let a = v.x; let b = v.y; let c = v.z;
  let sums = (a - b) - (c - a) * (b / c) + (-(-a));
  let bits = ((a & b) & c) | (a + b);
  let tests = ((a < b) == (b < c)) || ((a + 1 >= c) && !(a != b));
  let parts = (v + v).yx[a] + (-v)[b];
}
//! run lowered --target spirv --stop-after index-clamps {"disable_robustness":true}
//! check: = a - b - (c - a) * (b / c) + -(-a);
//! check: = (a & b & c) | (a + b);
//! check: = (a < b) == (b < c) || (a + 1i >= c && !(a != b));
//! check: = (v + v).yx[a] + (-v)[b];

//! case names repeat only across functions
var<private> x: u32;
fn first(y: u32) { x = y; let x = y; { let x = y; } }
@compute @workgroup_size(1) fn main() { let y = 1u; first(y); }
//! run lowered --target spirv
//! check: fn first(y: u32) {
//! check: x = y;
//! check: let x#2: u32 = y;
//! check: let x#3: u32 = y;
//! check: fn main() {
//! check: let y: u32 = 1u;

//! case statements
var<private> n: i32;
@compute @workgroup_size(1) fn main() {
  if n == 0 { return; } else if n == 1 { n = -1; } else { n = 2; }
  loop {
    switch n { case 1, 2 { continue; } case 3, default { break; } }
    continuing { n = 0; break if n == 4; }
  }
}
//! run lowered --target spirv --stop-after index-clamps
//! check: if n == 0i {
//! check: } else if n == 1i {
//! check: n = -1i;
//! check: } else {
//! check: loop {
//! check: switch n {
//! check: case 1i, 2i {
//! check: continue;
//! check: case 3i, default {
//! check: continuing {
//! check: break if n == 4i;

//! case types and values
enable f16;
struct Inner { @size(8) a: f16, @align(32) b: mat2x2f }
struct Outer { inner: array<Inner, 2> }
@group(0) @binding(0) var shadow: texture_depth_cube_array;
@group(0) @binding(1) var compare: sampler_comparison;
@group(0) @binding(2) var samples: texture_multisampled_2d<u32>;
var<private> outer = Outer(array(Inner(0.5, mat2x2(1, 2, 3, 3)), Inner(0, mat2x2f())));
@fragment fn main() -> @builtin(frag_depth, less) f32 {
  return textureSampleCompare(shadow, compare, vec3(1), textureNumSamples(samples), outer.inner[0].b[0].x);
}
//! run lowered --target spirv --stop-after index-clamps
//! check: struct Outer {
//! check: inner: array<Inner, 2>,
//! check: struct Inner {
//! check: @size(8) a: f16,
//! check: @align(32) b: mat2x2<f32>,
//! check: var shadow: texture_depth_cube_array;
//! check: var compare: sampler_comparison;
//! check: var samples: texture_multisampled_2d<u32>;
//! check: Inner(0.5h, mat2x2<f32>(vec2<f32>(1.0f, 2.0f), vec2<f32>(3.0f))), Inner(0.0h, mat2x2<f32>())
//! check: output(@builtin(frag_depth, less)) =

//! case specialization constants
override width = 8u;
override twice = width * 2;
var<workgroup> tile: array<u32, width>;
@compute @workgroup_size(width, 2) fn main() { tile[0] = twice; }
//! run lowered --target spirv {"spec_constants":true}
//! check: @id(3) override width: u32 = 8u;
//! check: override _unnamed: u32 = width * 2u;
//! check: var<workgroup> tile: array<u32, width>;
//! check: @compute @workgroup_size(_unnamed#4, 2, 1)

//! case constants and intrinsics of a text target
const weights = array(0.25f, 0.75f);
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return weights[u32(x)] + modf(x).whole; }
//! run lowered --target msl
//! check: const _weights: array<f32, 2> = array<f32, 2>(0.25f, 0.75f);
//! check: intrinsic<f32>("modf", _a, &_whole);
//! check: return _weights[

//! case a variable that a transform declares anew keeps its name
@fragment fn main() -> @location(0) u32 {
  var list: array<u32, 1000>;
  list[1] = 2;
  return list[1];
}
//! run lowered --target spirv
//! check: var list: array<u32, 1000>
//! check: return list[1i];
//! check-not: list#2
//! run lowered --target glsl
//! check-not: list#2

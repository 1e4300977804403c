//! case each guard, and its off switch
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> tile: array<u32, 256>;
@compute @workgroup_size(64) fn main() {
  while data[0] != 0 { data[1] = tile[data[2]] / data[3]; }
}
//! run msl
//! check: fuel
//! check: min(
//! check: max(
//! check: threadgroup_barrier
//! run msl {"disable_robustness":true,"disable_integer_guards":true,"disable_loop_bounds":true,"disable_workgroup_init":true}
//! check-not: fuel
//! check-not: min(
//! check-not: max(
//! check-not: barrier

//! case what is provably safe has no guard
var<workgroup> tile: array<array<i32, 8>, 16>;
var<private> seed: u32;
override last = 7;
@compute @workgroup_size(8, 16) fn main(@builtin(local_invocation_id) id: vec3u) {
  for (var i = 0; i <= last; i++) { tile[id.y][i] += i % 3; }
  for (var step = 8u; step > 0; step >>= 1) { tile[step][id.x] = 1; }
  tile[seed & 15][seed % 8] = 2;
  let row = seed;
  if row >= 16 { return; }
  tile[row][0] = 3;
}
//! run msl
//! check-not: fuel
//! check-not: min(
//! check-not: remainder
//! run msl {"disable_range_analysis":true}
//! check: fuel
//! check: min(

//! case a counter that may wrap, or that the body changes, proves nothing
var<private> list: array<u32, 8>;
var<private> limit: u32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i <= limit; i++) {}
  for (var i = 0u; i < limit; i += 2) {}
  for (var i = 0u; i < 8; i++) { i += limit; list[i] = 1; }
  for (var i = 7u; i >= 0; i--) { list[i] = 2; }
}
//! run spvasm
//! check-count 3: OpAll
//! check-count 2: UMin

//! case a fixed limit is kept short of the last value, unless the loop has another way out
@group(0) @binding(0) var<uniform> radius: i32;
var<private> sum: i32;
@compute @workgroup_size(1) fn main() {
  for (var i = -radius; i <= radius; i++) { sum += i; }
  for (var i = radius; i >= -radius; i--) { sum += i; }
  for (var i = -radius; i <= radius; i++) { if sum == i { break; } }
}
//! run spvasm
//! check: 2147483646
//! check-count 1: SMin
//! check-count 1: SMax
//! check-count 1: OpAll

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
//! run msl
//! check: return 5u;
//! check: return 0u;
//! check: list_[i_]
//! check-count 2: return;
//! run spvasm
//! run msl {"disable_loop_bounds":true}
//! check-not: return 0u;
//! check-count 1: return;

//! case a view is clamped to the last word of a uniform buffer, not to its last vector
@group(0) @binding(0) var<uniform> in: buffer<36>;
var<private> x: u32;
@compute @workgroup_size(1) fn main() { x = *bufferView<u32>(&in, x); }
//! run msl
//! check: , 8u)
//! run glsl
//! check: , 8u)

//! case the last vector of a uniform buffer that ends inside it is not loaded whole
@group(0) @binding(0) var<uniform> affine: mat3x2f;
var<private> x: vec2f;
@compute @workgroup_size(1) fn second() { x = affine[1]; }
@compute @workgroup_size(1) fn last() { x = affine[2]; }
@group(0) @binding(1) var<uniform> list: array<vec2f, 3>;
struct Tail { rows: array<mat2x2f, 2>, more: f32 }
@group(0) @binding(2) var<uniform> tail: Tail;
@compute @workgroup_size(1) fn any() { x = list[u32(x.x)] + tail.rows[u32(x.y)][1]; }
//! run spvasm {"entry_point":"second"}
//! check-count 1: OpLoad %v4uint
//! run spvasm {"entry_point":"last"}
//! check-not: OpLoad %v4uint
//! check-count 2: OpLoad %uint
//! run spvasm {"entry_point":"any"}
//! check-not: OpLoad %v4uint

//! case where any layout will do, a uniform buffer is declared no larger than it is
enable f16;
@group(0) @binding(0) var<uniform> words: buffer<24>;
@group(0) @binding(1) var<uniform> halves: buffer<6>;
var<private> x: f32;
@compute @workgroup_size(1) fn main() {
  x = *bufferView<f32>(&words, 20) + f32(*bufferView<f16>(&halves, 4));
}
//! run msl
//! check: array<uint, 6>
//! check: array<half, 3>

//! case the immediate block has only constant indices
struct Data { m: mat2x2f, v: vec2f }
var<immediate> data: Data;
var<private> x: f32;
fn part(column: ptr<immediate, vec2f>) -> f32 { return column.y; }
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  x = data.m[i][i] + data.v.yx[i] + part(&data.m[i]) + data.m[1].x;
}
//! run msl
//! check-count 11: g.immediates_1[
//! check-count 2: g.immediates_1[0u]
//! check-count 2: g.immediates_1[1u]
//! check-count 3: g.immediates_1[2u]
//! check-count 2: g.immediates_1[3u]
//! check-count 1: g.immediates_1[4u]
//! check-count 1: g.immediates_1[5u]

//! case the length of a buffer is rounded down when it is an offset
var<workgroup> small: buffer<20>;
var<workgroup> large: buffer<64>;
@compute @workgroup_size(1) fn main() { *bufferView<vec4u>(&large, bufferLength(&small)) = vec4(9); }
//! run msl {"disable_workgroup_init":true}
//! check: large_[4u] = 9u
//! check-not: large_[8u]

//! case the bounds of a clamp may be the wrong way round
@fragment fn main(@location(0) v: vec3f) -> @location(0) vec2f {
  return vec2(clamp(v.x, v.y, v.z), clamp(v.x, -1, 1));
}
//! run glsl
//! check: min(max(v_.x, v_.y), v_.z), clamp(v_.x, -1.0, 1.0)
//! run msl
//! check: min(max(v_.x, v_.y), v_.z), clamp(v_.x, -1.0f, 1.0f)

//! case each guard, and its off switch
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
var<workgroup> tile: array<u32, 256>;
@compute @workgroup_size(64) fn main() {
  while data[0] != 0 { data[1] = tile[data[2]] / data[3]; }
}
//! run lowered --target spirv --stop-after integer-guards
//! check: var _fuel
//! check: while data[0i] != 0u {
//! check: = tile[min(data[min(2u, _length - 1u)], 255u)] / max(data[
//! check: tile[_value] = 0u;
//! check: workgroupBarrier();
//! run lowered --target spirv {"disable_robustness":true,"disable_integer_guards":true,"disable_loop_bounds":true,"disable_workgroup_init":true}
//! check: data[1i] = tile[data[2i]] / data[3i];
//! check-not: _fuel
//! check-not: tile[_value]
//! check-not: workgroupBarrier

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
//! run lowered --target spirv
//! check: @finite for (var i: i32 = 0i; i <= 7i; i = i + 1i) {
//! check: (i % 3i)
//! check: @finite for (var step: u32 = 8u; step > 0u; step = step >> 1u) {
//! check: tile[step][id.x] = 1i;
//! check: tile[seed & 15u][seed % 8u] = 2i;
//! check: tile[row][0i] = 3i;
//! check-not: _fuel
//! check-not: min(
//! run lowered --target spirv {"disable_range_analysis":true}
//! check: _signed_remainder(i, 3i)
//! check: tile[min(step, 15u)][min(id.x, 7u)] = 1i;
//! check: tile[min(seed & 15u, 15u)][min(seed % 8u, 7u)] = 2i;
//! check: tile[min(row, 15u)][0i] = 3i;
//! check-count 2: var _fuel

//! case an index is clamped in an array, a matrix, a vector and a runtime-sized array
struct List { count: u32, items: array<u32> }
@group(0) @binding(0) var<storage, read_write> list: List;
var<private> grid: array<mat2x3f, 8>;
var<private> i: i32;
@compute @workgroup_size(1) fn main() {
  grid[i][i][i] = 1;
  list.items[3] = 2;
}
//! run lowered --target spirv --stop-after index-clamps
//! check: grid[min(u32(i), 7u)][min(u32(i), 1u)][min(u32(i), 2u)] = 1.0f;
//! check: list.items[min(3u, _length - 1u)] = 2u;

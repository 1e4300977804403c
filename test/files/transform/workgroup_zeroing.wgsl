//! case variables that are filled before a barrier need no zeros, and no barrier for them
override size = 8u;
var<workgroup> sums: array<f32, size * size>;
var<workgroup> tile: array<array<f32, 8>, 8>;
var<workgroup> turned: array<f32, 64>;
var<workgroup> few: array<f32, 4>;
var<workgroup> total: f32;
var<workgroup> count: atomic<u32>;
var<workgroup> unread: array<f32, 999>;
var<private> x: f32;
fn read() -> f32 { return sums[9] + tile[1][2] + turned[3] + few[1] + f32(atomicAdd(&count, 1)); }
@compute @workgroup_size(size, size)
fn main(@builtin(local_invocation_index) index: u32, @builtin(local_invocation_id) id: vec3u,
        @builtin(workgroup_id) group: vec3u) {
  if group.x > 9 { return; }
  sums[index] = x;
  let cell = &tile[id.y][id.x];
  *cell = x;
  let at = i32(id.x) * i32(size) + i32(id.y);
  if x > 0 { turned[at] = x; } else { turned[at] = 1; }
  if id.x < 4 && id.y == 0 { few[id.x] = x; }
  if index == 0 { total = x; atomicStore(&count, 3); }
  unread[index] = x;
  x = workgroupUniformLoad(&total) + read();
}
//! run lowered --target spirv
//! check-not: ] = 0.0f;
//! check-not: total = 0.0f;
//! check-not: atomicStore(&count, 0u);
//! check-count 2: workgroupBarrier();
//! run lowered --target msl
//! check-not: ] = 0.0f;
//! check-not: total = 0.0f;
//! run lowered --target spirv --disable-range-analysis
//! check-count 3: workgroupBarrier();
//! run spvasm --spec-constants
//! check-count 3: OpControlBarrier

//! case each of these misses by a little, and is zeroed
var<workgroup> long: array<u32, 9>;
var<workgroup> shifted: array<u32, 8>;
var<workgroup> strided: array<u32, 8>;
var<workgroup> diagonal: array<array<u32, 4>, 4>;
var<workgroup> clamped: array<u32, 8>;
var<workgroup> guarded: array<u32, 4>;
var<workgroup> nobodys: u32;
var<workgroup> crossed: array<u32, 8>;
var<workgroup> changed: array<u32, 8>;
var<workgroup> added: array<u32, 8>;
var<workgroup> unordered: array<u32, 8>;
var<private> x: u32;
@compute @workgroup_size(4, 2)
fn main(@builtin(local_invocation_index) index: u32, @builtin(local_invocation_id) id: vec3u) {
  long[index] = 1;
  shifted[index + 1] = 1;
  strided[id.y * 5 + id.x] = 1;
  diagonal[id.x][id.x] = 1;
  clamped[min(index, 6)] = 1;
  if index < 3 { guarded[index] = 1; }
  if index == 8 { nobodys = 1; }
  if x > 0 { crossed[index] = 1; } else { crossed[id.x * 2 + id.y] = 1; }
  var at = index;
  at /= 2;
  changed[at] = 1;
  added[index] += 1;
  workgroupBarrier();
  unordered[index] = 1;
  storageBarrier();
  x = long[x] + shifted[x] + strided[x] + diagonal[x][x] + clamped[x] + guarded[x] + nobodys +
      crossed[x] + changed[x] + added[x] + unordered[x];
}
//! run lowered --target spirv --stop-after workgroup-zeroing
//! check: fn _entry()
//! check: long[_value] = 0u;
//! check: shifted[_value] = 0u;
//! check: strided[_value] = 0u;
//! check: diagonal[
//! check: clamped[_value] = 0u;
//! check: guarded[_value] = 0u;
//! check: nobodys = 0u;
//! check: crossed[_value] = 0u;
//! check: changed[_value] = 0u;
//! check: added[_value] = 0u;
//! check: unordered[_value] = 0u;

//! case a store or barrier that some path avoids does not count
var<workgroup> at_most: array<u32, 4>;
var<workgroup> both: array<u32, 4>;
var<workgroup> squared: array<u32, 4>;
var<workgroup> looped: array<u32, 4>;
var<workgroup> left: array<u32, 4>;
var<workgroup> called: array<u32, 4>;
var<workgroup> one_sided: array<u32, 4>;
@group(0) @binding(0) var<uniform> n: u32;
var<private> x: u32;
fn peek() { x = called[x]; }
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  if i <= 2 { at_most[i] = 1; }
  if i < 4 && x > 0 { both[i] = 1; }
  squared[i * (i + 1)] = 1;
  for (var k = 0u; k < n; k++) { looped[i] = 1; }
  if n == 1 { left[i] = 1; return; }
  called[i] = 1;
  peek();
  workgroupBarrier();
  one_sided[i] = 1;
  if n == 2 { workgroupBarrier(); }
  x = at_most[x] + both[x] + squared[x] + looped[x] + left[x] + called[x] + one_sided[x];
}
//! run lowered --target spirv --stop-after workgroup-zeroing
//! check-count 7: [_value] = 0u;

//! case a variable that a transform has taken apart is zeroed
var<workgroup> pairs: array<vec2u, 4>;
@group(0) @binding(0) var<storage, read_write> out: vec2u;
@compute @workgroup_size(4) fn main() { out = pairs[1]; }
//! run hlsl-fxc
//! check: GroupMemoryBarrierWithGroupSync

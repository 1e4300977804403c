//! case operations that keep an index in range
var<private> list: array<u32, 8>;
var<private> n: u32;
var<private> s: i32;
@compute @workgroup_size(1) fn main() {
  list[(n & 1) << (n % 3)] = 1;
  list[n >> 29] = 1;
  list[n / 0x20000000] = 1;
  list[max(min(s, 7), 0)] = 1;
  list[clamp(s, 0, 7)] = 1;
  list[s & 7] = 1;
  list[select(2, 7, n == 0)] = 1;
  list[u32(n == 0) + 6] = 1;
}
//! run lowered --target spirv --stop-after index-clamps
//! check: list[(n & 1u) << (n % 3u)] = 1u;
//! check: list[n >> 29u] = 1u;
//! check: list[n / 536870912u] = 1u;
//! check: list[max(min(s, 7i), 0i)] = 1u;
//! check: list[clamp(s, 0i, 7i)] = 1u;
//! check: list[s & 7i] = 1u;
//! check: list[select(2i, 7i, n == 0u)] = 1u;
//! check: list[u32(n == 0u) + 6u] = 1u;
//! run spvasm

//! case the same operations, one step too far
var<private> list: array<u32, 8>;
var<private> n: u32;
var<private> s: i32;
@compute @workgroup_size(1) fn main() {
  list[(n & 1) << (n % 4)] = 1;
  list[n >> 28] = 1;
  list[n / 0x1fffffff] = 1;
  list[min(s, 7)] = 1;
  list[clamp(s, -1, 7)] = 1;
  list[s % 8] = 1;
  list[select(2, 8, n == 0)] = 1;
  list[(n & 7) - 1] = 1;
  list[u32(s >> 29)] = 1;
}
//! run lowered --target spirv --stop-after index-clamps
//! check: list[min((n & 1u) << (n % 4u), 7u)] = 1u;
//! check-count 9: , 7u)] = 1u;
//! run spvasm

//! case a divisor that may be zero bounds nothing, since its guard may be off
var<private> list: array<u32, 8>;
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  list[n % (n & 7)] = 1;
  list[7 / n] = 1;
}
//! run lowered --target spirv {"disable_integer_guards":true}
//! check: list[min(n % (n & 7u), 7u)] = 1u;
//! check: list[min(7u / n, 7u)] = 1u;

//! case conditions narrow, however they are written
var<private> list: array<u32, 8>;
var<private> s: i32;
@compute @workgroup_size(1) fn main() {
  let i = s;
  if !(i < 0) && 8 > i { list[i] = 1; }
  if i <= -1 || i > 7 {} else { list[i] = 1; }
  if i >= 0 && i <= 7 {} else { return; }
  list[i] = 1;
}
//! run lowered --target spirv --stop-after index-clamps
//! check-count 3: list[i] = 1u;
//! run spvasm

//! case a condition says nothing outside its reach, or of what can change
var<private> list: array<u32, 8>;
var<private> n: u32;
fn raise(p: ptr<function, u32>) { *p += 8; }
@compute @workgroup_size(1) fn main() {
  let i = n;
  if i < 8 || n == 0 { list[i] = 1; }
  if i < 8 { let i = n; list[i] = 1; }
  loop {
    if i >= 8 { continue; }
    continuing { list[i] = 1; break if true; }
  }
  switch n { default { if i >= 8 { break; } } }
  list[i] = 1;
  if n < 8 { list[n] = 1; }
  var j = n;
  if j < 8 { raise(&j); list[j] = 1; }
  var v = vec2u();
  v[n & 1] = 8;
  list[v.x] = 1;
}
//! run lowered --target spirv --stop-after index-clamps
//! check-count 3: list[min(i, 7u)] = 1u;
//! check: list[min(i#2, 7u)] = 1u;
//! check: list[min(n, 7u)] = 1u;
//! check: list[min(j, 7u)] = 1u;
//! check: list[min(v.x, 7u)] = 1u;
//! run spvasm

//! case each way to write a counted loop
var<private> list: array<u32, 8>;
@compute @workgroup_size(1) fn main() {
  for (var i = 0; i < 8; i = i + 2) { list[i] = 1; }
  for (var i = 1; i < 8; i *= 2) { list[i] = 1; }
  var j = 7;
  while j >= 0 { list[j] = 1; j--; }
  var k = 0;
  loop { if k > 7 { break; } list[k] = 1; continuing { k++; } }
  var m = 0;
  loop { continuing { m++; break if m >= 8; } }
}
//! run lowered --target spirv --stop-after loop-bounds
//! check: list[i] = 1u;
//! check: list[i#2] = 1u;
//! check: list[j] = 1u;
//! check: list[k] = 1u;
//! check-count 5: @finite
//! check-not: _fuel
//! run spvasm

//! case a counter that may stand still, turn back or be skipped does not end its loop
var<private> n: i32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0; i < 8; i *= 2) {}
  for (var i = 0; i < 8; i += n & 1) {}
  for (var i = 0; i < 8; i--) {}
  for (var i = 0; i < 8; i = n + 1) {}
  var j = 0;
  while j < 8 { if n == 0 { continue; } j++; }
  loop { var k = 0; continuing { k++; break if k >= 8; } }
}
//! run lowered --target spirv --stop-after loop-bounds
//! check-count 6: var _fuel
//! check-not: @finite
//! run spvasm

//! case a counter has no bound after its update
var<private> list: array<u32, 8>;
@compute @workgroup_size(1) fn main() {
  var i = 0u;
  loop {
    if i >= 8 { break; }
    continuing { i++; break if list[i] == 1; }
  }
  list[i] = 1;
}
//! run lowered --target spirv --stop-after index-clamps
//! check: break if list[min(i, 7u)] == 1u;
//! check: list[min(i, 7u)] = 1u;
//! run spvasm

//! case conditions that no invocation meets
var<private> list: array<u32, 8>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  if i > 1000 { list[1u << i] = 7u >> i; }
}
//! run lowered --target spirv --stop-after integer-guards
//! check: list[min(1u << (i & 31u), 7u)] = 7u >> (i & 31u);
//! run spvasm

//! case an index that is compared with its array's length needs no clamp
struct List { count: u32, items: array<f32> }
struct Input { @builtin(global_invocation_id) id: vec3u }
@group(0) @binding(0) var<storage, read_write> a: array<f32>;
@group(0) @binding(1) var<storage, read_write> list: List;
fn sum(p: ptr<storage, array<f32>, read_write>, first: u32, stride: u32) -> f32 {
  var total = 0.0;
  for (var i = first; i < arrayLength(p); i += stride) { total += (*p)[i]; }
  return total;
}
@compute @workgroup_size(1) fn main(in: Input) {
  let n = min(arrayLength(&a), arrayLength(&list.items));
  if in.id.x >= n { return; }
  let x = in.id.x;
  list.items[x] = a[in.id.x] + a[x / 2];
  for (var k = 0; k < i32(arrayLength(&a)); k++) { a[k] = sum(&a, in.id.y, in.id.z); }
}
//! run lowered --target spirv --stop-after index-clamps
//! check: total = total + a[i];
//! check: list.items[x] = a[in.id.x] + a[x / 2u];
//! check: a[k] =
//! run spvasm

//! case a length bounds nothing else
@group(0) @binding(0) var<storage, read_write> a: array<f32>;
@group(0) @binding(1) var<storage, read_write> b: array<f32>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x < arrayLength(&a) { b[id.x] = 1; a[id.y] = 1; }
  a[id.x] = 1;
  if id.x <= arrayLength(&a) { a[id.x] = 1; }
  let s = i32(id.x);
  if s < i32(arrayLength(&a)) { a[s] = 1; }
  var v = id;
  let p = &v;
  if p.x < arrayLength(&a) { v.x++; a[p.x] = 1; }
}
//! run lowered --target spirv --stop-after index-clamps
//! check-count 6: [min(
//! run spvasm

//! case a loop whose step is a power of two has its limit lowered, and no counter
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i < n; i += 256) {}
  for (var j = 0; j >= i32(n); j -= 4) {}
  for (var k = 0u; k < n; k += 3) {}
  for (var m = 0u; m < n; m += 2) { if m == 6 { break; } }
}
//! run lowered --target spirv --stop-after loop-bounds
//! check: = min(n, 4294967040u);
//! check: = max(i32(n), -2147483644i);
//! check-count 2: var _fuel
//! run spvasm

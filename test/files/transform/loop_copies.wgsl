//! case a loop with a run-time stride gets a copy with no bound and no clamps
struct Sizes { n: u32, step: u32, row: u32 }
@group(0) @binding(0) var<uniform> u: Sizes;
@group(0) @binding(1) var<storage, read_write> a: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) first: u32) {
  var sum = 0u;
  for (var i = first; i < u.n; i += u.step) {
    let at = u.row + i;
    sum += a[at] * a[at + 1];
  }
  a[0] = sum;
}
//! run lowered --target spirv
//! check: var i: u32 = first;
//! check: let _value#2: u32 = _value - 1u;
//! check: if (_value#4 < _value#5) & (_value#7 >= _value#2) & (_value#8 >= 1u) & (_value#8 < _length) {
//! check: @finite for (; i < u.n; i = i + u.step) {
//! check: sum = sum + a[at] * a[at + 1u];
//! check: } else {
//! check: var _fuel
//! check: a[min(at#2, _length - 1u)] * a[min(at#2 + 1u, _length - 1u)];
//! run spvasm
//! run msl
//! run glsl
//! run hlsl
//! run lowered --target hlsl-fxc
//! check-not: @finite
//! run lowered --target spirv --disable-range-analysis
//! check-not: @finite
//! run lowered --target spirv --disable-buffer-robustness
//! check: if _value#4 < _value#5 {
//! check-not: _length

//! case the test knows where a constant step stops, and that a signed counter must not be negative
var<private> list: array<u32, 8>;
var<private> start: i32;
@compute @workgroup_size(1) fn main() {
  let n = start + 9;
  for (var i = start; i <= n; i += 3) { list[i] = 1; }
}
//! run lowered --target spirv
//! check: let _value#2: u32 = _value - u32(i);
//! check: let _value#3: u32 = _value - _value#2 % 3u;
//! check: let _value#4: u32 = 2147483647u - _value#3;
//! check: if (i >= 0i) & (2u < _value#4) & (_value#3 < 8u) {
//! check: list[i] = 1u;

//! case what cannot fail is left out of the test
var<private> list: array<u32, 8>;
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  let limit = (n & 7) + 1;
  let step = n;
  for (var i = 0u; i < limit; i += step) { list[i + 1] = 1; }
}
//! run lowered --target spirv
//! check: (_value#4 < 8u) {
//! check-count 1: ) & (
//! check: list[i + 1u] = 1u;

//! case an access that an iteration may skip, or whose index may fall, keeps its clamp
var<private> list: array<u32, 8>;
var<private> n: u32;
fn fill(limit: u32, step: u32) {
  var other = 0u;
  for (var i = 0u; i < limit; i += step) {
    other += 2;
    list[other + i] = 1;
    list[n + i] = 1;
    list[limit - i] = 1;
    list[limit / i] = 1;
    list[i32(i) / 2] = 1;
    if i < limit / 2 { list[i * 2] = 1; }
    if limit > 4 && list[i * 3] == 1 { break; }
    list[i * 4] = 1;
  }
}
@compute @workgroup_size(1) fn main() { fill(n, n); }
//! run lowered --target spirv
//! check-count 1: @finite
//! check-count 16: , 7u)]

//! case a loop whose limit or step may change has no copy
var<private> n: u32;
fn raise(p: ptr<function, u32>) { *p += 1; }
fn next() -> u32 { n++; return n; }
fn through(p: ptr<function, u32>) {
  for (var i = 0u; i < *p; i += 3) { *p += 1; }
}
@compute @workgroup_size(1) fn main() {
  let fixed = n;
  for (var i = 0u; i < n; i += fixed) {}
  for (var i = 0u; i < fixed; i += next()) {}
  var step = n;
  for (var i = 0u; i < fixed; i += step) { step--; }
  for (var i = 0u; i < fixed; i += step) { raise(&step); }
  let alias_ = &step;
  for (var i = 0u; i < fixed; i += step) { *alias_ = 0; }
  for (var i = 0u; i < fixed; i += i) {}
  var j = 0u;
  while j < fixed { let inner = n; j += inner; }
  through(&step);
}
//! run lowered --target spirv
//! check-not: @finite
//! check-count 8: var _fuel

//! case a variable that only other code changes is fixed
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  var step = 1u;
  if n > 4 { step = n; }
  let limit = n;
  for (var i = 0u; i < limit; i += step) { n++; }
}
//! run lowered --target spirv
//! check-count 1: @finite

//! case a loop with a barrier, or with a loop in it or in what it calls, has no copy
@group(0) @binding(0) var<uniform> n: u32;
fn wait() { workgroupBarrier(); }
fn spin() { loop { if n == 0 { break; } } }
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i < n; i += n) { wait(); }
  for (var i = 0u; i < n; i += n) { spin(); }
  for (var i = 0u; i < n; i += n) { loop { if n == 0 { break; } } }
}
//! run lowered --target spirv
//! check-not: @finite

//! case an error in a loop with a copy is reported once
override zero = 0u;
@group(0) @binding(0) var<uniform> n: u32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i < n; i += n) {
    _ = i / zero;  //! error division-by-zero: zero
  }
}
//! run spvasm

//! case a function asks once for each length
@group(0) @binding(0) var<storage, read_write> a: array<u32>;
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i < arrayLength(&a); i++) { a[i] = a[a[i]] + a[i + 1]; }
}
//! run lowered --target spirv
//! check-count 1: arrayLength
//! check: let _length: u32 = arrayLength(&a);
//! check: for (var i: u32 = 0u; i < _length; i = i + 1u) {
//! run lowered --target hlsl
//! check-count 1: _size_of_a() /

//! case in SPIR-V, a long loop with a constant count asks for itself
@group(0) @binding(0) var<storage, read_write> a: array<u32>;
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i < 64; i++) { a[i] = 1; }
  for (var i = 0u; i < 65; i++) { a[i] = 1; }
}
//! run lowered --target spirv
//! check: a[min(i, _length - 1u)] = 1u;
//! check: a[min(i#2, arrayLength(&a) - 1u)] = 1u;

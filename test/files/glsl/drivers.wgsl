//! case a local matrix is stored whole
var<private> m: mat2x2f;
var<workgroup> w: mat2x2f;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  m[1] = vec2(3);
  m[i & 1].y = 4;
  w[i & 1].y = 5;
}
//! run glsl
//! check: m_ = mat2(m_[0u], vec2(3.0));
//! check: .y = 4.0;
//! check: m_ = mat2(
//! check: w_[i_ & 1u].y = 5.0;
//! run glsl --workarounds no_whole_matrix_stores
//! check: m_[1] = vec2(3.0);

//! case a storage matrix is loaded by columns
@group(0) @binding(0) var<storage, read_write> list: array<mat2x2f, 2>;
@group(0) @binding(1) var<storage> fixed: mat2x2f;
@compute @workgroup_size(1) fn main() { list[0] = list[1]; list[1] = fixed; }
//! run glsl
//! check: = vec2(list_.value[1][0u].x, list_.value[1][0u].y);
//! check: = fixed_.value[1u];
//! check-not: volatile
//! run glsl --workarounds no_matrix_loads_by_column
//! check: list_.value[0] = list_.value[1];

//! case writable buffers are volatile on NVIDIA
@group(0) @binding(0) var<storage, read_write> sink: u32;
@group(0) @binding(1) var<storage> source: u32;
@compute @workgroup_size(1) fn main() { sink = source; }
//! run glsl --device vendor=nvidia
//! check: volatile buffer sink_cs
//! check-count 1: volatile

//! case a part is passed through a copy
fn bump(p: ptr<function, i32>) { *p += 1; }
@compute @workgroup_size(1) fn main() { var list: array<i32, 2>; bump(&list[1]); }
//! run glsl
//! check: bump_(copy_
//! check: list_[1] = copy_

//! case ldexp gets no exponent past 127
var<private> x: vec2f;
var<private> e: vec2i;
@compute @workgroup_size(1) fn main() { x = ldexp(x, e) + ldexp(x, vec2(1, 128)) + ldexp(x, vec2(127)); }
//! run glsl
//! check: ivec2(127)));
//! check-count 3: wide_ldexp
//! check: + ldexp(x_, ivec2(127));

//! case a counter that moves away from its limit is tested in the body
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  for (var i = 2u; i < 3; i--) { if i < 2 { break; } n++; }
  for (var j = 2; 0 <= j; j++) { if j > 5 { break; } n++; }
  for (var k = 2u; k > 0; k--) { n++; }
}
//! run glsl
//! check: if (!(i_ < 3u)) {
//! check: if (!(0 <= j_)) {
//! check: ; k_ > 0u;
//! run glsl --workarounds no_wrapping_condition_in_body
//! check: ; i_ < 3u;

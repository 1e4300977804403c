//! case arrays take ids by kernel and then by declaration, and other overrides follow
override other: f32;
override a = 2;
override b = 3u;
override width = 8;
var<workgroup> late: array<u32, a>;
var<workgroup> first: array<u32, b>;
var<workgroup> second: array<u32, b>;
@compute @workgroup_size(width) fn one() { second[0] = u32(other); first[0] = 1; }
@compute @workgroup_size(1) fn two() { late[0] = first[0]; }
//! run spvasm {"spec_constants":true,"entry_point":"one"}
//! check: OpDecorate %other SpecId 6
//! check: OpDecorate %b SpecId 3
//! check: BuiltIn WorkgroupSize
//! check-count 1: OpDecorate %width SpecId 0
//! check-count 1: SpecId 4
//! run spvasm {"spec_constants":true,"entry_point":"two","overrides":{"a":9}}
//! check: OpDecorate %a SpecId 5
//! check: %a = OpSpecConstant %int 9
//! check-not: WorkgroupSize

//! case every operation that a size may use
override n = 7;
override on = true;
override derived = clamp(abs(-n) % 5, 1, 4) << u32(on && bool(n));
@compute @workgroup_size(min(u32(derived), 64) | 1, select(1u, 2u, !on), ~bitcast<u32>(-2 + n - n))
fn main() {}
//! run spvasm {"spec_constants":true}
//! check-count 5: SpecId

//! case a size that needs floats
override scale = 2.5;
var<workgroup> tile: array<f32, u32(scale) + 1>;
//! error not-specializable: SPIR-V cannot compute
@compute @workgroup_size(1) fn main() { tile[0] = 1; }
//! run spvasm {"spec_constants":true}

//! case the size of a buffer
override bytes = 16;
var<workgroup> scratch: buffer<bytes>;
//! error not-specializable: a buffer's size
@compute @workgroup_size(1) fn main() { *bufferView<u32>(&scratch, 0) = 1; }
//! run spvasm {"spec_constants":true}

//! case a size has the id of its axis only if all kernels that reach it agree
override width = 8;
override height = 4;
fn area() -> i32 { return width * height; }
@compute @workgroup_size(width, height) fn one() { _ = area(); }
@compute @workgroup_size(width) fn two() { _ = area(); }
//! run spvasm {"spec_constants":true,"entry_point":"one"}
//! check-count 1: OpDecorate %width SpecId 0
//! check-count 1: OpDecorate %height SpecId 3

//! case a division that a short circuit skips is by one
override n = 0;
override many = n != 0 && 100 / n > 2;
override odd = n == 0 || 7 % n > 0;
var<private> x: bool;
@compute @workgroup_size(1) fn main() { x = many != odd; }
//! run spvasm {"spec_constants":true}
//! check: %n %int_1
//! check: SDiv %int_100
//! check: %int_1 %n
//! check: SDiv %int_7
//! check-not: SDiv %int_100 %n
//! check-not: SDiv %int_7 %n

// A module whose collective calls all lie in straight-line code is spared the analysis. Each case
// but the first has one call that does not, which must still be found.

//! case straight
fn slope(x: f32) -> f32 { return dpdx(x); }
@fragment fn main(@location(0) x: f32) -> @location(0) f32 {
  var y = x;
  if x > 0 { y = 1; }
  loop { if y > 2 { break; } y += 1; }
  { y = abs(slope(y)); }
  if x > 1 { return 0; }
  return y;
}
//! ok

//! case after a return in an inner block
@fragment fn main(@location(0) x: f32) {
  { if x > 0 { return; } }
  _ = dpdx(x);  //! error derivative-uniformity: uniform control flow
}

//! case on the right of a logical operator
@fragment fn main(@location(0) x: f32) {
  _ = f32(x > 0 || dpdx(x) > 0);  //! error derivative-uniformity: uniform control flow
}

//! case in the index of a target
@fragment fn main(@location(0) x: f32) {
  var list: array<f32, 2>;
  if x > 0 { list[i32(dpdx(x))] = 1; }  //! error derivative-uniformity: uniform control flow
}

//! case in a straight callee
fn slope(x: f32) -> f32 { return dpdx(x); }  //! error derivative-uniformity: uniform control flow
@fragment fn main(@location(0) x: f32) {
  switch i32(x) { default { _ = slope(x); } }
}

//! case with an argument that must be uniform
var<workgroup> list: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  _ = workgroupUniformLoad(&list[i]);  //! error barrier-uniformity: must be uniform
}

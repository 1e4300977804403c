//! case a counter that may wrap is tested in the body, where no driver counts ahead
@group(0) @binding(0) var<storage, read_write> n: u32;
@compute @workgroup_size(1) fn main() {
  for (var i = 3u; i < 4u; i--) { n += i; }
  for (var j = 0u; j < 4u; j++) { n += j; }
}
//! run glsl
//! check: for (uint i_ = 3u;; i_ = i_ - 1u) {
//! check: if (!(i_ < 4u)) {
//! check: for (uint j_ = 0u; j_ < 4u; j_ = j_ + 1u) {

//! case large constants are named once, and large zeros are made by loops
const primes = array(2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59);
struct Bins { count: i32, bins: array<i32, 20> }
var<private> p = Bins(1, array<i32, 20>());
@compute @workgroup_size(1) fn main() {
  p.count = primes[p.count] + primes[p.bins[0]];
  p = Bins();
}
//! run glsl
//! check: const int constant_2[20] = int[20](0, 0,
//! check: const Bins_T constant_3 = Bins_T(1, constant_2);
//! check: Bins_T p_ = constant_3;
//! check: int[20] zero_4() {
//! check: p_ = zero_7();
//! check-count 1: 47, 53, 59

//! case a call fits in a for header, and branches that all return need no more
var<private> count: i32;
fn advance() { count++; }
fn sign_of(x: i32) -> i32 {
  if x < 0 { return -1; } else if x > 0 { return 1; } else { return 0; }
}
@compute @workgroup_size(1) fn main() { for (; sign_of(count) < 1; advance()) {} }
//! run glsl
//! check: for (;; advance_()) {
//! check-not: Not reached

//! case no constructor takes a lone array of matrices, which glslang folds wrongly
var<private> m: array<array<mat2x2f, 2>, 1>;
@compute @workgroup_size(1) fn main() { m[0][1] = m[0][0]; }
//! run glsl
//! check: m_[1] = array_1[1](array_1(mat2[2](
//! check: m_[0].value[1] = m_[0].value[0];

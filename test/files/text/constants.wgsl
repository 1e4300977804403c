//! case an indexed constant is declared once, under the author's name
const primes = array(2u, 3u, 5u);
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  n = primes[n] + primes[n + 1];
  var small = array(7u, 11u);
}
//! run lowered --target glsl --stop-after named-constants
//! check: const _primes: array<u32, 3> = array<u32, 3>(2u, 3u, 5u);
//! check: n = _primes[min(n, 2u)] + _primes[
//! check: var small: array<u32, 2> = array<u32, 2>(7u, 11u);
//! check-count 1: const 

//! case large parts are shared, so the output stays in proportion
const row = array(vec4(1u), vec4(2u), vec4(3u), vec4(4u), vec4(5u));
const plane = array(row, row, row);
struct Tagged { tag: u32, planes: array<array<array<vec4u, 5>, 3>, 2> }
var<private> p = Tagged(6, array(plane, plane));
@compute @workgroup_size(1) fn main() { p.tag++; }
//! run lowered --target glsl --stop-after named-constants
//! check: (_constant, _constant, _constant);
//! check: (_constant#2, _constant#2);
//! check: const _constant#4: Tagged = Tagged(6u, _constant#3);
//! check: var<private> p: Tagged = _constant#4;
//! check-count 1: (5u)
//! run glsl

//! case HLSL spells a constant only as an initializer
struct S { a: u32, b: u32 }
var<private> s: S;
fn pass_on(given: S) -> S { if given.a == 0 { return S(1, 2); } return given; }
@compute @workgroup_size(1) fn main() {
  var local = S(3, 4);
  s = S(5, 6);
  s = pass_on(S(7, 8));
  s = S();
  s.a = array<S, 2>()[s.b].a;
}
//! run lowered --target hlsl --stop-after named-constants
//! check: const _constant: S = S(5u, 6u);
//! check: return _constant#4;
//! check: var local: S = S(3u, 4u);
//! check: s = _constant;
//! check: s = pass_on(_constant#2);
//! check: s = S();
//! check: s.a = _constant#3[
//! run hlsl

//! case GLSL clears a large variable in place, and has a function for any other large zero
struct Bins { count: u32, bins: array<u32, 200> }
struct Wide { a: mat4x4f, b: mat4x4f }
var<private> wide: Wide;
@compute @workgroup_size(1) fn main() {
  var b: Bins;
  b = Bins();
  wide = Wide();
}
//! run lowered --target glsl --stop-after named-constants
//! check: const _constant: Wide = Wide();
//! check: fn _zero() -> array<u32, 200> {
//! check: _i < 200u;
//! check: fn _zero#2() -> Bins {
//! check: .bins = _zero();
//! check: var b: Bins;
//! check: b.count = 0u;
//! check: b.bins[_i] = 0u;
//! check:  = _zero#2();
//! check: wide = _constant;
//! run glsl

//! case a huge zero within a constant is refused, not listed
struct Rows { n: u32, rows: array<array<u32, 20>, 9000000> }
@compute @workgroup_size(1) fn main() { let r = Rows(1, array<array<u32, 20>, 9000000>()); }
//! run glsl
//! error output-size nowhere: passes the output size limit

//! case a deep expression is split
var<private> s: i32;
@compute @workgroup_size(1) fn main() {
  s = s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s;
}
//! run lowered --target hlsl --stop-after deep-expressions
//! check-count 1: let _part: i32 = _divide(
//! check: s = _divide(
//! check: (_part, s)
//! run hlsl

//! case a part of the right of && or || is evaluated only when it is reached
var<private> list: array<i32, 4>;
fn f(i: u32, s: i32) -> bool {
  return i >= 4 || (s > 0 && list[i] / s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s > 0);
}
@compute @workgroup_size(1) fn main() { list[0] = i32(f(u32(list[1]), list[2])); }
//! run lowered --target hlsl --stop-after deep-expressions
//! check: let _reached: bool = !(i >= 4u);
//! check: let _reached#2: bool = _reached &&
//! check: if _reached#2 {
//! check: _part = _divide(
//! check: list[
//! check: return
//! run hlsl

//! case every kind of statement may hold one, and a condition's parts go inside its loop
@group(0) @binding(0) var canvas: texture_storage_1d<r32sint, write>;
var<private> s: i32;
@compute @workgroup_size(1) fn main() {
  while s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s > 0 { s--; }
  if s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s > 0 { s--; }
  switch s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s { default { s--; } }
  let v = vec2(s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s /
    s / s / s / s / s / s / s / s / s / s / s / s / s / s).yx[s];
  textureStore(canvas, 0, vec4(v / v / v / v / v / v / v / v / v / v / v / v / v / v /
    v / v / v / v / v / v / v / v / v / v / v / v / v / v /
    v / v / v / v / v / v / v / v / v / v / v / v / v / v /
    v / v / v / v / v / v / v / v / v / v / v / v / v / v /
    v / v / v / v / v / v / v / v / v / v / v / v / v / v));
}
//! run lowered --target hlsl --stop-after deep-expressions {"disable_loop_bounds":true}
//! check: loop {
//! check: let _part: i32
//! check: break;
//! check-count 5: let _part
//! run hlsl

//! case a long chain of else if is cut, though its conditions need statements
var<private> n: u32;
fn next() -> u32 { n++; return n; }
@compute @workgroup_size(1) fn main() {
  for (var i = 0; i < 2; i++) { switch n { case 1 {} default { {
  if next() == 0 { n = 100; }
  else if next() == 1 { n = 101; }
  else if next() == 2 { n = 102; }
  else if next() == 3 { n = 103; }
  else if next() == 4 { n = 104; }
  else if next() == 5 { n = 105; }
  else if next() == 6 { n = 106; }
  else if next() == 7 { n = 107; }
  else if next() == 8 { n = 108; }
  else if next() == 9 { n = 109; }
  else if next() == 10 { n = 110; }
  else if next() == 11 { n = 111; }
  else if next() == 12 { n = 112; }
  else if next() == 13 { n = 113; }
  else { let mine = n; if n == 1 { n = 2; } else { n = mine; } }
  } } } }
}
//! run lowered --target hlsl-fxc
//! check: var _undecided: bool = false;
//! check: n = 111u;
//! check: _undecided = true;
//! check: if _undecided {
//! check: _undecided = false;
//! check: next();
//! check: n = 112u;
//! check: n = mine;
//! check-count 1: _undecided = true;
//! run hlsl
//! check-not: undecided

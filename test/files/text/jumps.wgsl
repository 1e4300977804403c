//! case a flag carries continue out of a switch
var<private> n: i32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0; i < 4; i++) {
    switch n {
      case 1 { if i == 1 { n = 5; } else if i == 2 { continue; } else { { continue; } } }
      default { break; }
    }
    n++;
  }
}
//! run lowered --target glsl --stop-after switch-continues
//! check: var _continued: bool = false;
//! check: switch n {
//! check: } else if i == 2i {
//! check: _continued = true;
//! check: break;
//! check: } else {
//! check: _continued = true;
//! check: break;
//! check: if _continued {
//! check: continue;
//! check-count 1: continue;
//! run glsl

//! case no flag is needed if every way out of the switch is continue or return
var<private> n: i32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0; i < 4; i++) {
    switch n {
      case 1 { return; }
      default { continue; }
    }
  }
}
//! run lowered --target glsl --stop-after switch-continues
//! check: case default {
//! check: break;
//! check: continue;
//! check-not: _continued
//! check-count 1: continue;

//! case each of two nested switches has a flag, and an inner loop keeps its continue
var<private> n: i32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0; i < 4; i++) {
    switch n {
      case 1 { switch i { case 2 { continue; } default {} } }
      default { for (var j = 0; j < 4; j++) { if j == n { continue; } n++; } }
    }
    n++;
  }
}
//! run lowered --target hlsl --stop-after switch-continues
//! check: _continued#2 = true;
//! check: if _continued#2 {
//! check: _continued = true;
//! check: if j == n {
//! check: continue;
//! check: if _continued {
//! check: continue;
//! check-count 2: continue;

//! case a continuing block follows a body that runs once
var<private> n: i32;
@compute @workgroup_size(1) fn main() {
  loop {
    let a = n;
    if a == 0 { break; }
    if a == 1 { continue; }
    if a == 2 { break; }
    continuing {
      n = a + 1;
      break if n > 9;
    }
  }
}
//! run lowered --target glsl --stop-after continuing-blocks {"disable_loop_bounds":true}
//! check: if a == 0i {
//! check: var _broke: bool = false;
//! check: loop {
//! check: if a == 1i {
//! check: break;
//! check: if a == 2i {
//! check: _broke = true;
//! check: break if true;
//! check: if _broke {
//! check: n = bitcast<i32>(bitcast<u32>(a) + 1u);
//! check: if n > 9i {
//! check: break;
//! check-not: continue;
//! check-count 1: _broke = true;
//! run glsl {"disable_loop_bounds":true}
//! check: while (true) {
//! check: do {
//! check: } while (false);

//! case steps stay in the header unless they name a local of the body
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  loop {
    if n > 9 { break; }
    continuing { n += 1; n *= 2; }
  }
  loop {
    let step = n;
    if n > 99 { break; }
    continuing { n += step; }
  }
}
//! run lowered --target glsl --stop-after continuing-blocks {"disable_loop_bounds":true}
//! check: continuing {
//! check: n = n * 2u;
//! check: n = n + step;
//! check-count 1: continuing
//! run glsl {"disable_loop_bounds":true}
//! check: for (;; n_ = n_ + 1u, n_ = n_ * 2u) {

//! case a store to a byte-addressed buffer leaves the header
@group(0) @binding(0) var<storage, read_write> n: u32;
@compute @workgroup_size(1) fn main() { for (; n < 4; n++) {} }
//! run lowered --target hlsl --stop-after continuing-blocks {"disable_loop_bounds":true}
//! check: while at_offset<u32>(&n, 0u) < 4u {

//! case only FXC loses a switch that has just a default
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  switch n { default { n = 1; } }
  switch n { default { if n == 2 { break; } n = 3; } }
}
//! run lowered --target hlsl-fxc --stop-after switches-as-ifs
//! check: n = 1u;
//! check: loop {
//! check: n = 3u;
//! check: break if true;
//! check-count 1: loop
//! check-not: switch
//! run hlsl
//! check-count 2: switch (n_)
//! run glsl
//! check-count 2: switch (n_)

//! case a clause that cannot reach its end needs no break
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  switch n {
    case 1 { if n == 1 { return; } else { return; } }
    default { return; }
  }
}
//! run hlsl
//! check-not: break;
//! run glsl
//! check-not: break;

//! case only the live side is left, and only the functions that it calls
override fast = true;
override mode = 2;
var<private> x: i32;
fn quick() { x = 1; }
fn deep() -> i32 { return x * 99; }
fn slow() { x = deep(); }
@compute @workgroup_size(1) fn main() {
  if fast { quick(); } else { slow(); }
  switch mode { case 1 { slow(); } case 2, 3 { x = 2; } default { slow(); } }
  let careful = !fast;
  while x > 0 && careful { slow(); }
  x = select(deep(), x + 3, fast || x > 0);
  let level = mode;
  if level >= 2 { return; }
  slow();
}
//! run lowered --target spirv --stop-after dead-branches
//! check: quick();
//! check: x = 2i;
//! check: x = x + 3i;
//! check-not: slow
//! check-not: deep
//! check-not: if
//! check-not: switch
//! check-not: while
//! run spvasm
//! run lowered --target spirv --overrides fast=0,mode=1
//! check-not: quick
//! check: fn deep
//! run spvasm --spec-constants
//! check: %quick = OpFunction
//! check: %slow = OpFunction

//! case what only dead code reaches is still declared, and is not zeroed
override trace = false;
@group(0) @binding(3) var<storage, read_write> log: array<u32>;
var<workgroup> counts: array<u32, 64>;
fn record(i: u32) { log[i] = counts[i]; }
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
  if trace { record(i); }
}
//! run spvasm
//! check: Binding 3
//! check-not: OpStore
//! check-not: OpControlBarrier
//! run msl
//! check-not: record
//! run hlsl
//! check: register(u
//! run glsl
//! check-not: record

//! case dead code still has its errors
override on = false;
override divisor = 0;
var<private> x: i32;
fn divide() { x /= divisor; }  //! error division-by-zero: zero
@compute @workgroup_size(1) fn main() { if on { divide(); } }
//! run spvasm

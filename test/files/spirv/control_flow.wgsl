//! case blocks that are never reached
fn pick(x: i32) -> i32 {
  loop {
    switch x {
      case 0, 1: { return 1; }
      default: { if x > 5 { return 2; } else { return 3; } }
    }
    continuing { break if x == 9; }
  }
  return 4;
}
@fragment fn main(@location(0) @interpolate(flat) x: i32) -> @location(0) i32 { return pick(x); }
//! run spvasm
//! check: OpSwitch
//! check: OpUnreachable

//! case only a right side that is worth it gets a branch
@group(0) @binding(0) var<storage> table: array<i32>;
@fragment fn main(@location(0) @interpolate(flat) x: i32) -> @location(0) i32 {
  return i32(x > 0 && x < 9) + i32(x < 4 || table[x] == 0);
}
//! run spvasm
//! check: OpLogicalAnd
//! check-count 1: OpPhi

//! case a variable in a loop is initialized on each pass
@fragment fn main() -> @location(0) f32 {
  var outer = 1.5;
  for (var i = 0; i < 3; i++) {
    var inner = 2.5;
    inner *= outer;
    outer = inner;
  }
  return outer;
}
//! run spvasm
//! check: %outer = OpVariable %_ptr_Function_float Function %float_1_5
//! check: OpLoopMerge
//! check: OpStore %inner %float_2_5

//! case large arrays are zeroed in a loop, and small ones at once
var<private> large: array<vec4f, 33>;
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
  var small: array<vec4f, 32>;
  return large[i] + small[i];
}
//! run spvasm
//! check-count 1: OpConstantNull
//! check-count 1: OpLoopMerge

//! case within continuing, a merge that is never reached leads on to the back edge
@group(0) @binding(0) var<storage, read_write> o: array<u32, 4>;
@compute @workgroup_size(1) fn main() {
  loop {
    continuing {
      for (var i = 0; i < 4; i++) {
        if o[0] > 1 { continue; } else { break; }
      }
      for (var i = 0; i < 4; i++) {
        switch o[1] { case 1 { continue; } default { continue; } }
      }
      break if o[2] == 0;
    }
  }
}
//! run spvasm
//! check-not: OpUnreachable

//! case a continuing block that holds a loop which an override makes endless
override spin = true;
@group(0) @binding(0) var<storage, read_write> o: array<u32, 4>;
@compute @workgroup_size(1) fn main() {
  loop {
    continuing {
      loop { if spin { continue; } break; }
      let last = o[1];
      o[0] = 1;
      break if last == 0;
    }
  }
}
//! run spvasm
//! run spvasm {"disable_loop_bounds":true}
//! check: OpLoopMerge

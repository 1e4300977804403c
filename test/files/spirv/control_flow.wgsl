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

//! case the entry point is written in place of its call
@group(0) @binding(0) var<storage, read_write> o: array<u32, 4>;
fn twice(x: u32) -> u32 { return x * 2; }
@fragment fn shade(@location(0) @interpolate(flat) x: u32) -> @location(0) u32 {
  if x == 0 { return 7; }
  return twice(x);
}
//! run spvasm
//! check: %twice = OpFunction
//! check: %shade = OpFunction %void
//! check-count 1: OpFunctionCall
// In place, the early return would go around the store of the output.
//! run spvasm --workarounds no_single_return
//! check-count 2: OpFunctionCall

//! case an entry point that never returns its value
@fragment fn main() -> @location(0) f32 {
  discard;
  return 1;
}
//! run spvasm
//! check: OpKill
//! check-not: OpFunctionCall

//! case the header of a loop tests its condition, unless that branches
@group(0) @binding(0) var<storage, read_write> o: array<u32, 4>;
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i < 4; i++) { o[i] = 1; }
  for (var i = 0u; i < 4 && o[0] == 1; i++) { o[i] = 2; }
}
//! run spvasm --disable-loop-bounds
//! check: OpULessThan
//! check: OpLoopMerge
//! check: OpStore
//! check: OpLoopMerge
//! check: OpSelectionMerge
//! check: OpPhi

//! case a member of a uniform buffer is loaded again only where some path has not loaded it
struct U { always: u32, chosen: i32, lazy: f32, late: vec2u }
@group(0) @binding(0) var<uniform> u: U;
@group(0) @binding(1) var<storage, read_write> o: array<u32, 4>;
@compute @workgroup_size(1) fn main() {
  if u.always == 1 {
    o[0] = u.always + u32(u.chosen);
  } else if u.chosen == 2 {
    o[0] = u.always + u32(u.chosen);
  }
  switch o[1] {
    case 0 { o[0] = u32(u.chosen); }
    default { o[1] = u32(u.chosen); }
  }
  o[2] = u32(o[0] == 0 && u.lazy > 0) + u32(u.lazy > 1) + u32(u.chosen);
  loop {
    if o[3] == 0 { break; }
    if o[3] == 1 { continue; }
    o[3] = u.late.x;
    continuing { break if u.late.y == o[2]; }
  }
  o[3] = u.late.x + u.late.y + u.always;
}
//! run spvasm
//! check-count 1: OpAccessChain %_ptr_Uniform_uint %u
//! run spvasm
//! check-count 5: OpAccessChain %_ptr_Uniform_int %u
//! run spvasm
//! check-count 2: OpAccessChain %_ptr_Uniform_float %u
//! run spvasm
//! check-count 3: OpAccessChain %_ptr_Uniform_v2uint %u

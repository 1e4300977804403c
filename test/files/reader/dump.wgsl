//! case declarations, statements and expressions with their types
struct Light { color: vec3f, @size(16) power: f32 }
@group(0) @binding(1) var<uniform> light: Light;
fn twice(x: f32) -> f32 { return x * 2; }
@fragment fn main() -> @location(0) vec4f {
  var total = 0.5 + 1;
  for (var i = 0; i < 2; i++) { total += twice(light.power); }
  loop { continuing { break if total > 0; } }
  switch i32(total) { case 1, default { discard; } }
  if !(total < 0) { _ = abs(total); } else { return vec4(1, 2, 3, 4); }
  return vec4(light.color.zyx, light.color[i32(total)]);
}
//! run ast
//! check: struct Light (size 32, align 16)
//! check: member power (offset 12): f32
//! check: var<uniform, read> light: Light
//! check: @binding
//! check: parameter x: f32
//! check: binary *: f32
//! check: function main
//! check: uses light
//! check: calls twice
//! check: constant 1.5: f32
//! check: assign +=
//! check: call twice: f32
//! check: member power (reference): f32
//! check: break if
//! check: convert: i32
//! check: default
//! check: builtin abs: f32
//! check: constant (1, 2, 3, 4): vec4<f32>
//! check: swizzle zyx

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

//! case directives, aliases, assertions and jumps
requires pointer_composite_access;
diagnostic(off, derivative_uniformity);
alias Samples = texture_multisampled_2d<u32>;
const_assert 1 < 2;
@diagnostic(info, vendor.rule) fn f(p: ptr<function, i32>) {
  const_assert true;
  while *p > 0 { if *p == 1 { continue; } break; }
}
//! run ast
//! check: requires pointer_composite_access
//! check: diagnostic off derivative_uniformity
//! check: alias Samples: texture_multisampled_2d<u32>
//! check: const_assert
//! check: @diagnostic info vendor.rule
//! check: parameter p: ptr<function, i32, read_write>
//! check: const_assert
//! check: unary * (reference): i32
//! check: continue
//! check: break

//! case the spelling of types
override n = 4;
alias A = array<mat2x3f, n>;
alias B = array<atomic<u32>, n + 1>;
alias C = array<array<vec2i, 10>>;
alias D = buffer;
alias E = buffer<16>;
alias F = texture_storage_2d_array<rgba8unorm, write>;
alias G = texture_depth_cube;
alias H = texture_depth_multisampled_2d;
alias I = texture_external;
alias J = texture_3d<i32>;
alias K = sampler_comparison;
//! run ast
//! check: A: array<mat2x3<f32>, n>
//! check: B: array<atomic<u32>, (override-expression)>
//! check: C: array<array<vec2<i32>, 10>>
//! check: D: buffer
//! check: E: buffer<16>
//! check: F: texture_storage_2d_array<rgba8unorm, write>
//! check: G: texture_depth_cube
//! check: H: texture_depth_multisampled_2d
//! check: I: texture_external
//! check: J: texture_3d<i32>
//! check: K: sampler_comparison

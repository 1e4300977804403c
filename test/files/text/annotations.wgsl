//! case a uniform member's name stands beside its load
struct Light { color: vec3f, power: f32 }
struct Scene { view: mat2x4f, lights: array<Light, 4> }
@group(0) @binding(0) var<uniform> scene: Scene;
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
  return scene.view * scene.lights[i].color.xy * scene.lights[2].power;
}
//! run hlsl
//! check: + 2u].xyz /* color */
//! check: scene_[0u] /* view */
//! check: scene_[4u].w /* power */
//! check-count 1: /* view */
//! run hlsl {"rename_all":true}
//! check-not: /*

//! case the name is that of the lane, when its vector is loaded whole
struct S { a: f32, m: mat2x2f, power: f32 }
@group(0) @binding(0) var<uniform> s: S;
@fragment fn known() -> @location(0) f32 { return s.power; }
@fragment fn picked(@location(0) @interpolate(flat) i: u32) -> @location(0) f32 { return s.m[i].x; }
//! run glsl {"entry_point":"known"}
//! check: [1u]).z /* power */
//! check-not: /* m */
//! run glsl {"entry_point":"picked"}
//! check: whole_
//! check-not: /*

//! case a hidden value says what it is
@group(0) @binding(3) var<storage> points: array<vec4f>;
@vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return points[i]; }
//! run msl
//! check: [0u] /* size of points */
//! run hlsl {"hidden_values":[{"kind":"first-vertex","offset":4}]}
//! check: [0u].y /* first vertex */

//! case hexadecimal stays so
const kMask = 0xFF00;
var<private> n: u32;
@compute @workgroup_size(1) fn main() { n = (n & kMask) | 0x0fu | u32(i32(n) & 0x7fi) | (0x10 + 1); }
//! run hlsl
//! check: (n_ & 0xFF00u) | 0x0fu | uint(int(n_) & 0x7f) | 17u;
//! run msl
//! check: 0xFF00u
//! run glsl
//! check: 0xFF00u

//! case a long line is broken where there are fewest brackets
var<private> a_rather_long_name: f32;
@compute @workgroup_size(1) fn main() {
  a_rather_long_name = max(a_rather_long_name, a_rather_long_name) + a_rather_long_name *
                       min(a_rather_long_name, a_rather_long_name) - 1;
}
//! run hlsl
//! check-not: a_rather_long_name_) + a_rather_long_name_
//! check:       + a_rather_long_name_ * min(a_rather_long_name_, a_rather_long_name_) - 1.0f;

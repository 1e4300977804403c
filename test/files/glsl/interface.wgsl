//! case interpolation
struct Varyings {
  @invariant @builtin(position) position: vec4f,
  @location(1) @interpolate(flat) id: u32,
  @location(2) @interpolate(linear, centroid) screen: vec2f,
}
@vertex fn vertex(@location(3) corner: vec4f) -> Varyings { return Varyings(corner, 1, corner.xy); }
@fragment fn fragment(input: Varyings) -> @location(0) vec2f { return input.screen; }
//! run glsl {"entry_point":"vertex","glsl_version":300}
//! check: #version 300 es
//! check: layout(location = 3) in vec4 corner_
//! check: invariant gl_Position;
//! check: flat out uint umber_location1;
//! check: gl_Position = value_5;
//! check: umber_location2 = value_6 * value_5.w;
//! check-count 1: layout
//! run glsl {"entry_point":"fragment"}
//! check: layout(location = 2) centroid in vec2 umber_location2;
//! check: umber_location2 * gl_FragCoord.w
//! run glsl {"entry_point":"fragment","glsl_version":460}
//! check: layout(location = 2) noperspective centroid in vec2 umber_location2;
//! check-not: precision

//! case an extension is named only where it is not core
@fragment fn main(@builtin(sample_index) i: u32) -> @builtin(sample_mask) u32 { return i; }
//! run glsl
//! check: #extension GL_OES_sample_variables : require
//! check: gl_SampleMask[0] = int(
//! run glsl {"glsl_version":320}
//! check-not: #extension

//! case a derivative is never skipped
@fragment fn main(@location(0) x: f32) -> @location(0) vec2f {
  return vec2(select(1, x, x > 0), select(1, dpdxFine(x), (x > 0) & (dpdy(x) > 0)));
}
//! run glsl
//! check: x_ > 0.0 ? x_ : 1.0
//! check: mix(1.0, dFdx(x_),
//! check-not: &&
//! run glsl {"glsl_desktop":true}
//! check: dFdxFine(x_)

//! case a large zero is filled by a loop
var<private> big: array<vec4f, 4096>;
@fragment fn main() -> @location(0) vec4f { return big[7]; }
//! run glsl
//! check: < 4096u; i_
//! check: big_[i_
//! check: ] = vec4(0.0);

//! case lines of the source
@fragment fn main() -> @location(0) f32 {
  return 1;
}
//! run glsl {"debug_info":true,"file_name":"a.wgsl"}
//! check: #line
//! check-not: a.wgsl

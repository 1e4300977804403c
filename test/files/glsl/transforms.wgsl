//! case linear varyings are scaled by w, in f32, whichever output comes first
enable f16;
struct Varyings {
  @location(0) @interpolate(linear) screen: vec2h,
  @location(1) plain: f32,
  @builtin(position) position: vec4f,
}
@vertex fn vertex() -> Varyings { return Varyings(); }
@fragment fn fragment(@location(0) @interpolate(linear) screen: vec2h) -> @location(0) vec2h {
  return screen;
}
//! run lowered --target glsl --stop-after linear-interpolation {"entry_point":"vertex"}
//! check: let _value: vec2<f32> = vec2<f32>(_result.screen);
//! check: output(@location(1)) = _result.plain;
//! check: output(@builtin(position)) = _value#3;
//! check: output(@location(0) @interpolate(linear)) = _value * _value#3.w;
//! run lowered --target glsl --stop-after linear-interpolation {"entry_point":"fragment"}
//! check: vec2<f16>(input<vec2<f32>>(@location(0) @interpolate(linear)) * input<vec4<f32>>(@builtin(position)).w)
//! run lowered --target glsl {"entry_point":"vertex","glsl_desktop":true}
//! check: _screen = vec2<f32>(_result.screen);

//! case a query before the first sampling shares its unit
@group(0) @binding(0) var t: texture_depth_2d;
@group(0) @binding(1) var compare: sampler_comparison;
@group(0) @binding(2) var plain: sampler;
@group(0) @binding(3) var only_asked: texture_depth_2d;
@fragment fn main() -> @location(0) f32 {
  let uv = vec2f(textureDimensions(t) + textureDimensions(only_asked));
  return textureSampleCompare(t, compare, uv, 0.5) + textureSample(t, plain, uv);
}
//! run lowered --target glsl --stop-after combined-samplers
//! check: textureDimensions(_t_compare) + textureDimensions(only_asked)
//! check: textureSampleCompare(_t_compare, coordinates:
//! check: textureSample(_t_plain, coordinates:
//! run glsl
//! check-count 3: uniform highp sampler
//! check: (binding = 0) uniform highp sampler2DShadow t_compare_
//! check: (binding = 1) uniform highp sampler2D t_plain_
//! check: (binding = 2) uniform highp sampler2D only_asked_

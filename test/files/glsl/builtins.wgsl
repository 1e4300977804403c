//! case bitcasts to and from f16
enable f16;
struct Data { word: u32, pair: vec2f, halves: vec2h, quad: vec4h }
@group(0) @binding(0) var<storage, read_write> d: Data;
@compute @workgroup_size(1) fn main() {
  d.word = bitcast<u32>(d.halves);
  d.pair = bitcast<vec2f>(d.quad);
  d.halves = bitcast<vec2h>(d.word);
  d.quad = bitcast<vec4h>(d.pair);
}
//! run glsl
//! check: d_.word_ = packFloat2x16(d_.halves_);
//! check: uintBitsToFloat(uvec2(packFloat2x16(value_1.xy), packFloat2x16(value_1.zw)));
//! check: d_.halves_ = unpackFloat2x16(d_.word_);
//! check: f16vec4(unpackFloat2x16(value_2.x), unpackFloat2x16(value_2.y));

//! case comparisons of vectors, modf, asin and acos
@fragment fn main(@location(0) x: f32, @location(1) v: vec2f) -> @location(0) vec4f {
  let differ = v != v.yx;
  let ordered = v >= v.yx;
  return vec4(modf(x).whole, asin(x), acos(x), x % v.y);
}
//! run glsl
//! check: float fract_6 = modf(a_4, whole_5);
//! check: (fract_6, whole_5);
//! check: return atan(a_8, sqrt((1.0 - a_8) * (1.0 + a_8)));
//! check: return atan(sqrt((1.0 - a_10) * (1.0 + a_10)), a_10);
//! check: notEqual(v_, v_.yx);
//! check: greaterThanEqual(v_, v_.yx);

//! case a comparison with an offset in an array takes gradients
@group(0) @binding(0) var t: texture_depth_2d_array;
@group(0) @binding(1) var s: sampler_comparison;
@fragment fn main(@location(0) uv: vec2f) -> @location(0) f32 {
  return textureSampleCompare(t, s, uv, 1, 0.5, vec2(1, 2));
}
//! run glsl
//! check: textureGradOffset(t_s_1fs, vec4(uv_, 1.0, 0.5), dFdx(uv_), dFdy(uv_), ivec2(1, 2));

//! case a builtin is expanded if the target lacks it, or leaves some arguments undefined
var<private> x: f32;
var<private> n: u32;
@compute @workgroup_size(1) fn main() { x = saturate(x); n = extractBits(n, n, 4); }
//! run lowered --target spirv --stop-after builtin-expansions
//! check: fn _extract_bits(_a: u32, _b: u32, _c: u32) -> u32 {
//! check: let _offset: u32 = min(_b, 32u);
//! check: let _count: u32 = min(_c, 32u - _offset);
//! check: return extractBits(_a, _offset, _count);
//! check: x = clamp(x, 0.0f, 1.0f);
//! check: n = _extract_bits(n, n, 4u);
//! run lowered --target msl --stop-after builtin-expansions
//! check: x = saturate(x);

//! case the bounds of a clamp may be the wrong way round
@fragment fn main(@location(0) v: vec3f) -> @location(0) vec2f {
  return vec2(clamp(v.x, v.y, v.z), clamp(v.x, -1, 1));
}
//! run lowered --target glsl --stop-after builtin-expansions
//! check: min(max(v.x, v.y), v.z), clamp(v.x, -1.0f, 1.0f)
//! run lowered --target msl --stop-after builtin-expansions
//! check: min(max(v.x, v.y), v.z), clamp(v.x, -1.0f, 1.0f)

//! case divisors, shift counts and conversions are guarded
@fragment fn main(@location(0) @interpolate(flat) a: u32, @location(1) @interpolate(flat) s: i32, @location(2) x: f32) {
  let quotient = a / a;
  let shifted = a << a;
  let whole = i32(x);
  let signed = s / s;
  let safe = a / 3 + (a << 3);
}
//! run lowered --target spirv --stop-after integer-guards
//! check: fn _divide(
//! check: select(_b, 1i, (_b == 0i) | ((_a#2 == -2147483648i) & (_b == -1i)));
//! check: let quotient: u32 = a / max(a, 1u);
//! check: let shifted: u32 = a << (a & 31u);
//! check: let whole: i32 = i32(clamp(x, -2147483648.0f, 2147483520.0f));
//! check: let signed: i32 = _divide(s, s);
//! check: let safe: u32 = a / 3u + (a << 3u);

//! case signed arithmetic that may overflow is done unsigned, where overflow is undefined
@fragment fn main(@location(0) @interpolate(flat) a: i32, @location(1) @interpolate(flat) b: i32) {
  let sum = a + b * a;
  let size = abs(a);
  let small = (a & 7) + 1;
}
//! run lowered --target msl --stop-after signed-wrapping
//! check: let sum: i32 = bitcast<i32>(bitcast<u32>(a) + bitcast<u32>(b) * bitcast<u32>(a));
//! check: let size: i32 = max(a, bitcast<i32>(0u - bitcast<u32>(a)));
//! check: let small: i32 = (a & 7i) + 1i;
//! run lowered --target spirv --workarounds none --stop-after signed-wrapping
//! check: let sum: i32 = a + b * a;

//! case bits
const_assert countLeadingZeros(0) == 32 && countLeadingZeros(-1) == 0;
const_assert countTrailingZeros(8u) == 3 && countOneBits(-1) == 32;
const_assert firstLeadingBit(-1) == -1 && firstLeadingBit(-9) == 3;
const_assert firstLeadingBit(0u) == 0xffffffff && firstLeadingBit(0xffffffffu) == 31;
const_assert firstTrailingBit(0) == -1 && firstTrailingBit(12u) == 2;
const_assert reverseBits(1) == -2147483648;
const_assert extractBits(0xf0, 4, 4) == -1 && extractBits(0xf0u, 4, 4) == 15;
const_assert extractBits(-1, 32, 0) == 0 && extractBits(-2, 0, 32) == -2;
const_assert insertBits(-1, 0, 4, 28) == 15 && insertBits(1u, 7u, 0, 32) == 7;
//! ok

//! case bitcast
enable f16;
const_assert bitcast<u32>(1.0) == 0x3f800000 && bitcast<f32>(0x40000000) == 2;
const_assert bitcast<u32>(4294967295) == 4294967295u && bitcast<i32>(4294967295u) == -1;
const_assert bitcast<u32>(-2147483648) == 0x80000000;
const_assert bitcast<u32>(vec2(1h, -2h)) == 0xc0003c00;
const_assert all(bitcast<vec4h>(vec2(0xc0003c00u, 1u)) == vec4(1, -2, 0x1p-24, 0));
//! ok

//! case numbers
const_assert abs(i32(-2147483648)) == -2147483648 && abs(-1.5) == 1.5 && abs(0x80000000u) > 0;
const_assert round(0.5) == 0 && round(1.5) == 2 && round(-2.5) == -2 && round(2.6f) == 3;
const_assert fract(-0.25) == 0.75 && trunc(-1.5) == -1 && ceil(-1.5) == -1;
const_assert sign(-3) == -1 && sign(0.0) == 0 && step(1, 1) == 1 && saturate(2) == 1;
const_assert clamp(5, 1, 3) == 3 && max(1u, 0xffffffff) == 0xffffffff && min(-1, 0.5) == -1;
const_assert smoothstep(0, 4, 1) == 0.15625 && smoothstep(4, 0, 1) == 0.84375;
const_assert all(mix(vec2(0, 8), vec2(4, 0), 0.25) == vec2(1, 6)) && fma(2, 3, 4) == 10;
const_assert pow(2, 10) == 1024 && pow(0, 2) == 0 && inverseSqrt(4) == 0.5;
const_assert ldexp(1, -1074) == 0x1p-1074 && ldexp(0.5f, 128) == 0x1p127f;
const_assert ldexp(1, 1023i) == 0x1p1023;
const_assert ldexp(1, -9223372036854775807) == 0;
const_assert quantizeToF16(2049.5) == 2050;
const_assert abs(degrees(atan2(1, -1)) - 135) < 1e-12;
const_assert frexp(-12).fract == -0.75 && frexp(-12).exp == 4;
const_assert all(modf(vec2(-1.25, 2)).whole == vec2(-1, 2)) && modf(-1.25f).fract == -0.25;
const_assert all(select(vec2(1, 2), vec2(3, 4), vec2(true, false)) == vec2(3, 2));
const_assert any(vec3(false, false, true)) && !all(vec3(true, true, false));
//! ok

//! case geometry
const_assert length(vec2(3, 4)) == 5 && length(-3e38f) == 3e38f;
const_assert distance(vec2(1, 1), vec2(4, 5)) == 5;
const_assert all(normalize(vec3(0, -2, 0)) == vec3(0, -1, 0));
const_assert all(cross(vec3(1, 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3));
const_assert dot(vec2(65536i), vec2(65536i, 1)) == 65536;
const_assert all(reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1));
const_assert all(refract(vec2(0, -1), vec2(0, 1), 0.5) == vec2(0, -1));
const_assert all(refract(vec2(1, 0), vec2(0, 1), 2) == vec2());
const_assert all(faceForward(vec2(1, 2), vec2(1), vec2(1)) == vec2(-1, -2));
const_assert determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18;
const_assert all(transpose(mat2x3(1, 2, 3, 4, 5, 6))[2] == vec2(3, 6));
//! ok

//! case packing
const_assert pack4x8snorm(vec4(-2, 0.5, 0, 1)) == 0x7f004081;
const_assert pack4x8unorm(vec4(-1, 0.5, 0, 2)) == 0xff008000;
const_assert pack2x16snorm(vec2(-1, 1)) == 0x7fff8001 && pack2x16unorm(vec2(0.5, 1)) == 0xffff8000;
const_assert pack2x16float(vec2(1, -65504)) == 0xfbff3c00;
const_assert pack4xI8(vec4(-1, 256, 2, 3)) == 0x030200ff;
const_assert pack4xI8Clamp(vec4(-200, 200, 0, -1)) == 0xff007f80;
const_assert pack4xU8Clamp(vec4(300, 1, 0, 0)) == 0x1ff;
const_assert all(unpack4x8snorm(0x7f008180) == vec4(-1, -1, 0, 1));
const_assert all(unpack2x16unorm(0xffff0000) == vec2(0, 1));
const_assert all(unpack2x16float(0xfbff3c00) == vec2(1, -65504));
const_assert all(unpack4xI8(0xff007f80) == vec4(-128, 127, 0, -1));
const_assert dot4I8Packed(0xff80, 0x0280) == 16382 && dot4U8Packed(0xff80, 0x0280) == 16894;
//! ok

//! case outside the domain
const a = sqrt(-1);  //! error undefined-result: the result of sqrt(-1) is not a number
const b = acos(vec2(0, 2f));  //! error undefined-result: acos(vec2(0, 2))
const c = pow(-2, 2);  //! error undefined-result: pow
const d = pow(0, 0);  //! error undefined-result: pow
const e = normalize(vec2f());  //! error undefined-result: normalize
const f = bitcast<f32>(0x7fc00000);  //! error undefined-result: bitcast
const g = log(0);  //! error overflow: log(0)
const h = atanh(1f);  //! error overflow: atanh(1)
const i = unpack2x16float(0x7c00);  //! error overflow: 'f16'
const j = pack2x16float(vec2(0, 65505));  //! error unrepresentable-value: 65505
const k = bitcast<u32>(1 << 32);  //! error unrepresentable-value: 4294967296

//! case a step of the formula overflows
const a = length(vec2(2e19f));  //! error overflow: length
const b = fma(3e38f, 2, -3e38f);  //! error overflow: fma
const c = dot(vec2(1 << 62), vec2(1, 1));  //! error overflow: 'abstract-int'

//! case some known arguments are enough
fn f(x: f32, v: vec2f, i: i32) {
  _ = clamp(v, vec2(0, 2), vec2(1));  //! error invalid-bounds: low bound of 'clamp'
  _ = smoothstep(1, 1, x);  //! error invalid-bounds: edges of 'smoothstep'
  _ = extractBits(i, 30, 3);  //! error argument-out-of-range: offset 30 and count 3
  _ = insertBits(i, i, 0xffffffff, 1);  //! error argument-out-of-range: beyond 32 bits
  _ = ldexp(x, 129);  //! error argument-out-of-range: the most for 'f32' is 128
}

//! case overrides are checked when the pipeline is created
override low: f32;
@group(0) @binding(0) var<storage, read_write> x: f32;
@compute @workgroup_size(1) fn main() {
  x = clamp(x, low, 1);  //! error invalid-bounds: clamp
}
//! run spvasm {"overrides": {"low": 2}}

//! case f16_steps_near_the_end_of_the_range
enable f16;
const_assert distance(-0x1p-14h, 65504h) == 65504;
const_assert fma(0x1p-14h, 0x1p-4h, 65504h) == 65504;
const_assert mix(65504h, 65504h, 0x1p-24h) >= 65472;
const_assert 2048h + 3h == 2052;
const too_far = distance(-64h, 65504h);  //! error overflow: beyond the range of 'f16'

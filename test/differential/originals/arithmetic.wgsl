// Operators and numeric builtins.
@group(0) @binding(0) var<storage, read_write> f: array<vec4f, 4>;
@group(0) @binding(1) var<storage, read_write> u: array<vec4u, 4>;

fn integers(a: vec4i, b: vec4u) -> vec4u {
  let bits = countLeadingZeros(b) ^ firstTrailingBit(b) ^ reverseBits(countOneBits(b));
  let field = insertBits(extractBits(a, b.x, 5), firstLeadingBit(a), 3, b.y);
  let packed = pack4xI8Clamp(a) + dot4U8Packed(b.x, b.y) + pack2x16float(unpack2x16snorm(b.z));
  return bits | (vec4u(abs(-field % a) >> b) & ~vec4(packed / b.w));
}

fn floats(x: vec4f, y: vec3f) -> vec4f {
  let parts = frexp(x.xy).fract + modf(x.zw).whole + ldexp(y.xy, vec2i(x.xy));
  let angles = asin(x) + acosh(x) + atan2(x, x.wzyx) + degrees(tanh(x)) + pow(x, log2(x));
  let space = refract(normalize(y), cross(y, x.xyz), length(parts)) + reflect(y, y.zxy);
  let steps = smoothstep(x, angles, fract(x)) % trunc(mix(x, sign(x), saturate(x.x)));
  return clamp(steps, quantizeToF16(angles), vec4(space, determinant(mat2x2(parts, y.yz))));
}

@compute @workgroup_size(1) fn main() {
  u[0] = integers(bitcast<vec4i>(f[1]), u[1]);
  f[0] = floats(unpack4x8unorm(u[2].x), f[2].xyz);
  if any(f[0] < f[3]) != all(u[0] >= u[3]) { u[3].zx = vec2(pack4x8snorm(f[3])); }
}

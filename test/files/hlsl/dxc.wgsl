//! case what may fold to infinity or NaN is hidden from the operations that mind
enable f16;
@fragment fn main(@location(0) x: f32) -> @location(0) vec4f {
  let n = u32(x);
  return vec4(log(f32(n)), pow(x, 2), fwidth(x), f32(asin(f16(x))));
}
//! run hlsl
//! check: return asfloat(asuint(a_2) | f32tof16(0.0f));
//! check: | uint16_t(f32tof16(0.0f)));
//! check: uint(clamp(opaque_1(x_),
//! check: log(float(n_)), pow(opaque_1(x_), 2.0f), fwidth(opaque_1(x_)),
//! check: asin(opaque_3(

//! case a local is not const
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { let y = x; return y; }
//! run hlsl
//! check-not: const

//! case the first scaling of ldexp is precise
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return ldexp(x, 128); }
//! run hlsl
//! check: precise float umber_scaled = ldexp(
//! check: return ldexp(umber_scaled,

//! case the first line names the flags
@compute @workgroup_size(1) fn main() {}
//! run hlsl
//! check: // Compile with -Gis -opt-disable
//! run hlsl-fxc
//! check: // Compile with -Gis -O0

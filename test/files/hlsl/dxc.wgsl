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

//! case a loop that may only sum a series, or has a masked limit, gets an exit that DXC cannot judge
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
var<private> total: u32;
fn keep(x: u32) { total += x; }
@compute @workgroup_size(1) fn main() {
  let n = out[0];
  var sum = 0u;
  for (var i = 0u; i < n; i++) { sum += i; }
  for (var j = n; j < 9; j++) { keep(j); }
  for (var k = 0u; k < (n & 3); k++) { out[k] = 1; }
  out[0] = sum + total;
}
//! run hlsl
//! check-count 3: if (bool(f32tof16(0.0f))) {
//! run hlsl-fxc
//! check-not: f32tof16

//! case a loop with a constant count, a bound, an effect or another sum gets none
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
@compute @workgroup_size(1) fn main() {
  let n = out[0];
  var sum = 0u;
  var weight = 0.0;
  for (var i = 0u; i < 9; i++) { sum += i; }
  while sum < n { sum += sum; }
  for (var i = 0u; i < n; i++) { sum += i; out[1] = sum; }
  for (var i = 0u; i < n; i++) { sum += out[i + n]; }
  for (var i = 0u; i < n; i++) { weight += f32(i + n); }
  out[0] = sum + bitcast<u32>(weight);
}
//! run hlsl
//! check-not: f32tof16

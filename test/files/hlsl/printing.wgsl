//! case output reads like the source
struct Light { color: vec3f, power: f32 }
var<private> lights: array<Light, 4>;
fn shade(normal: vec3f, turn: mat3x3f) -> vec3f {
  var total = vec3f();
  for (var i = 0u; i < 4; i++) {
    if lights[i].power > 1 {
      total += turn * normal * (lights[i].power - 0.25);
    } else if lights[i].power < 0 {
      continue;
    } else {
      break;
    }
  }
  return total;
}
@fragment fn paint(@location(0) normal: vec3f) -> @location(0) vec4f {
  return vec4(shade(normal, mat3x3f()), 1);
}
//! run hlsl
//! check: struct Light_T {
//! check: static Light_T lights_[4]
//! check: float3 shade_(float3 normal_, float3x3 turn_) {
//! check: for (uint i_ = 0u; i_ < 4u; i_ = i_ + 1u) {
//! check: total_ = total_ + mul(normal_, turn_) * (lights_[i_].power_ - 0.25f);
//! check: } else if (lights_[i_].power_ < 0.0f) {
//! check: umber_Outputs paint(
//! run hlsl {"rename_all":true}
//! check: entry_point(
//! check-not: ight
//! check-not: shade
//! check-not: power
//! check-not: normal
//! check-not: paint

//! case an entry point that HLSL has a use for
@compute @workgroup_size(1) fn sample() {}
//! run hlsl
//! check: void sample_()

//! case the entry point's name is kept from others
var<private> a: u32;
@compute @workgroup_size(1) fn main() { a = 1; }
//! run hlsl {"entry_point_name":"a_"}
//! check: static uint a_1
//! check: void a_()

//! case lines map back, and the file's name stays text
@group(0) @binding(0) var<storage, read_write> a: u32;
@compute @workgroup_size(1) fn main() { a = 7; }
//! run hlsl {"debug_info":true,"file_name":"c:\\a\"\n.wgsl"}
//! check: #line
//! check: "c:/a__.wgsl"
//! check: a_.Store(0u, 7u);
//! run hlsl {"debug_info":true,"file_name":"größe/日本\u202e.wgsl"}
//! check: "größe/日本_.wgsl"

//! case an i32 reaches f16 through f32, which keeps values past 32767
enable f16;
var<private> wide: i32;
var<private> narrow: f16;
@compute @workgroup_size(1) fn main() { narrow = f16(wide); }
//! run hlsl
//! check: float16_t(float(wide_))

//! case an array of one aggregate is its element, which DXC can copy to
struct S { m: mat2x2f, n: u32 }
var<private> one: array<array<S, 1>, 3>;
var<private> scalars: array<u32, 1>;
@compute @workgroup_size(1) fn main() { one[2][scalars[0]] = one[0][0]; var v = array(one[1][0]); }
//! run hlsl
//! check: static S_T one_[3] =
//! check: one_[2] = one_[0];
//! check: S_T v_ = one_[1];

//! case no braced list holds both a buffer load and an aggregate
struct S { n: u32, a: array<u32, 2> }
@group(0) @binding(0) var<storage, read_write> n: u32;
@compute @workgroup_size(1) fn main() { var a = array(n, n); var s = S(n, a); }
//! run hlsl
//! check: S_T s_ = make_S

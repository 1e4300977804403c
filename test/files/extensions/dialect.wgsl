//! case what naga takes with no directive
struct Constants { scale: f32 }
var<push_constant> constants: Constants;
@group(0) @binding(0) var t: binding_array<texture_2d<f32>>;
@group(0) @binding(1) var s: sampler;
struct In { @location(0) i: u32 }  //! warning invalid-interpolation: needs '@interpolate(flat)'
@fragment fn main(in: In) -> @location(0) vec4f {
  if in.i > 1 {
    return textureSample(t[subgroupMax(in.i)], s, vec2f());  //! warning derivative-uniformity:
    //! warning subgroup-uniformity:
  }
  return vec4(constants.scale * f32(u64(in.i) << 40));
}
//! run spirv --dialect wgpu
//! run wgsl {"dialect": "wgpu"}
//! check: enable subgroups
//! check: enable shader_int64

//! case without the dialect, errors name it
var<push_constant> scale: f32;  //! error unknown-name:
//! note: the dialect 'wgpu'
@fragment fn main(@location(0) i: u32) {}  //! error invalid-interpolation:
//! note: the dialect 'wgpu'

//! case a barrier must still be uniform
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  if i == 0 { workgroupBarrier(); }  //! error barrier-uniformity: workgroupBarrier
}
//! run none --dialect wgpu

//! case an atomic may be read and assigned like any other place
var<workgroup> count: atomic<u32>;
@compute @workgroup_size(1) fn main() {
  count = 2;  //! warning not-assignable: changed only by builtins
  //! fix: atomicStore(&count, 2)
  count |= count;  //! warning not-assignable: 'atomicOr(&count, ...)'
  //! warning not-constructible: cannot be read directly
}
//! run spirv --dialect wgpu
//! run wgsl --dialect wgpu
//! check: _ = atomicExchange(&count, 2);
//! check: _ = atomicOr(&count, atomicLoad(&count));
//! run wgsl --dialect wgpu --minify

//! case an infinity is made at run time
@fragment fn main() -> @location(0) f32 {
  return bitcast<f32>(0x7f800000u);  //! warning overflow: an infinity or a NaN
}
//! run spirv --dialect wgpu
//! run hlsl --dialect wgpu
//! check: asfloat(0x7f800000u)

//! case without the dialect, these are errors
var<workgroup> count: atomic<u32>;
fn f() -> f32 {
  count = 2;  //! error not-assignable: changed only by builtins
  //! note: the dialect 'wgpu'
  return bitcast<f32>(0x7f800000u);  //! error overflow: an infinity or a NaN
  //! note: the dialect 'wgpu'
}

//! case the greatest f32, as C spells it
const greatest: f32 = 3.40282347e38;  //! warning unrepresentable-value: just beyond
//! fix: 0x1.fffffep127
const_assert greatest == 0x1.fffffep127f;
const beyond: f32 = 3.5e38;  //! error unrepresentable-value: beyond the range
//! run none --dialect wgpu

//! case a ballot needs no predicate
var<workgroup> active_lanes: vec4u;
@compute @workgroup_size(1) fn main() {
  active_lanes = subgroupBallot();  //! warning no-matching-overload: needs a predicate
  //! fix: subgroupBallot(true)
}
//! run spirv --dialect wgpu
//! run wgsl --dialect wgpu
//! check: subgroupBallot(true)

//! case without the dialect, a ballot needs a predicate
enable subgroups;
fn f() -> vec4u { return subgroupBallot(); }  //! error no-matching-overload: needs a predicate
//! note: the dialect 'wgpu'

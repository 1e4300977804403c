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

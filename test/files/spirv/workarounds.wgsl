//! case a read from outside the subgroup
enable subgroups;
var<private> x: vec2f;
var<private> n: u32;
fn mix_up() {
  x = subgroupShuffle(x, i32(n));
  x = subgroupShuffleUp(x, 1);
  x = subgroupShuffleDown(x, 2);
  x = subgroupShuffleXor(x, 4);
  x = subgroupBroadcast(x, 100);
}
@compute @workgroup_size(8) fn main() { mix_up(); }
//! run lowered --target spirv --stop-after subgroup-lanes
//! check: subgroupShuffle(x, min(u32(i32(n)), _subgroup_size - 1u));
//! check: subgroupShuffleUp(x, 1u), 1u <= _subgroup_invocation_id);
//! check: subgroupShuffleDown(x, 2u), 2u < _subgroup_size - _subgroup_invocation_id);
//! check: subgroupShuffleXor(x, 4u), 4u < _subgroup_size);
//! check: subgroupBroadcast(x, 100u), 100u < _subgroup_size);
//! check: _subgroup_size = input<u32>(@builtin(subgroup_size));
//! run spirv

//! case one return
var<private> a: bool;
fn find(n: u32) -> u32 {
  let first = n;
  for (var i = 0u; i < 4; i++) {
    switch n {
      case 1 { return first; }
      default { if a { break; } }
    }
  }
  return 2;
}
fn pick(n: u32) -> u32 { switch n { case 1 { return 5; } default { return 6; } } }
fn plain() -> u32 { return 1; }
@compute @workgroup_size(1) fn main() { if a { return; } a = find(plain()) == pick(3); }
//! run lowered --target spirv
//! check: let first: u32 = n;
//! check: var _result: u32;
//! check: var _returned: bool = false;
//! check: switch 0u {
//! check: _result = first;
//! check: _returned = true;
//! check: break;
//! check: if _returned {
//! check: if _returned {
//! check: _result = 2u;
//! check: return _result;
//! check: return 1u;
//! check-count 1: var _returned
//! run spvasm
//! check-count 4: OpReturn
//! run spvasm --workarounds no_single_return
//! check-count 8: OpReturn

//! case depth is not a part of an image's type
@group(0) @binding(0) var depth: texture_depth_2d;
@group(0) @binding(1) var color: texture_2d<f32>;
@fragment fn main() -> @location(0) vec4f { return textureLoad(color, vec2(0), 0) * textureLoad(depth, vec2(0), 0); }
//! run spvasm
//! check: OpTypeImage %float 2D 0 0 0 1 Unknown
//! check-count 1: OpTypeImage

//! case a vector is quantized by components
var<private> v: vec3f;
@compute @workgroup_size(1) fn main() { v = quantizeToF16(v); }
//! run spvasm
//! check-count 3: OpQuantizeToF16 %float

//! case inputs and outputs have distinct names
struct In { @location(0) color: vec4f }
struct Out { @builtin(position) at: vec4f, @location(0) color: vec4f }
@vertex fn main(in: In) -> Out { return Out(in.color, in.color); }
//! run spvasm
//! check: OpName %color "color"
//! check: "color.

//! case the pixel's centre is asked for
@fragment fn main(@builtin(position) at: vec4f, @builtin(sample_index) i: u32) -> @location(0) vec4f { return at; }
//! run spvasm --pixel-center-location 3
//! check: OpCapability InterpolationFunction
//! check: InterpolateAtOffset %center

//! case a switch whose cases lie far apart
var<private> x: i32;
@compute @workgroup_size(1) fn main() {
  switch x { case 2, default { x = 3; } case -1, 1 { x = 4; } }
  switch x { case -2, -1 { x = 5; } default {} }
}
//! run lowered --target spirv --device vendor=imagination --stop-after wide-switch-as-ifs
//! check: switch 0u {
//! check: if (_value == -1i) | (_value == 1i) {
//! check: x = 4i;
//! check: break;
//! check: x = 3i;
//! check: switch x {
//! run spirv --device vendor=imagination

//! case four normalized bytes
var<private> x: u32;
@compute @workgroup_size(1) fn main() { x = pack4x8snorm(unpack4x8unorm(x)) + pack4x8unorm(unpack4x8snorm(x)); }
//! run lowered --target spirv --device vendor=arm
//! check: 255.0f
//! check-not: pack4x8
//! run lowered --target spirv --device vendor=arm,mesa=true
//! check: pack4x8snorm(unpack4x8unorm(x))

//! case comparisons by gathering
@group(0) @binding(0) var flat: texture_depth_2d_array;
@group(0) @binding(1) var cubes: texture_depth_cube_array;
@group(0) @binding(2) var cube: texture_depth_cube;
@group(0) @binding(3) var s: sampler_comparison;
@fragment fn main(@location(0) p: vec3f) -> @location(0) vec3f {
  return vec3(textureSampleCompare(flat, s, p.xy, 1, p.z, vec2(1, 2)),
              textureSampleCompareLevel(cubes, s, p, 1, 0.5), textureSampleCompare(cube, s, p, 0.5));
}
//! run lowered --target spirv --device vendor=qualcomm --stop-after compare-by-gather
//! check: let _point: vec2<f32> = p.xy * _size - 0.5f + vec2<f32>(vec2<i32>(1i, 2i));
//! check: = textureGatherCompare(flat, sampler: s, coordinates: (_corner + 1.0f) / _size, array_index: 1i, depth_reference: p.z);
//! check: mix(mix(_four.w, _four.z, _weight.x), mix(_four.x, _four.y, _weight.x), _weight.y)
//! check: dot(textureGatherCompare(cubes,
//! check: textureSampleCompare(cube,
//! run lowered --target spirv --device vendor=qualcomm,bits=64
//! check: textureSampleCompareLevel(cubes,
//! run spirv --device vendor=qualcomm

//! case matrices by pointer
struct Pose { bones: array<mat2x2f, 2> }
var<private> pose: Pose;
fn place(at: vec2f, p: Pose, to: ptr<private, Pose>) -> vec2f { return p.bones[1] * to.bones[0] * at; }
@compute @workgroup_size(1) fn main() { pose.bones[0][0] = place(vec2(1), pose, &pose); }
//! run lowered --target spirv --device vendor=qualcomm,system=android --stop-after matrices-by-pointer
//! check: fn place(at: vec2<f32>, _copy
//! check: let p: Pose = _copy
//! check: : Pose = pose;
//! check: , &_copy
//! run spirv --device vendor=qualcomm,system=android

//! case the sign of a float
enable f16;
var<private> x: vec2f;
var<private> h: f16;
@compute @workgroup_size(1) fn main() { x = -x; h = length(h); }
//! run lowered --target spirv --device vendor=amd,driver=25.2.8 --stop-after float-sign-by-bits
//! check: x = bitcast<vec2<f32>>(bitcast<vec2<u32>>(x) ^ vec2<u32>(2147483648u));
//! check: h = f16(bitcast<f32>(bitcast<u32>(f32(h)) & 2147483647u));
//! run lowered --target spirv --device vendor=amd,driver=25.3
//! check: x = -x;

//! case saturating half floats
enable f16;
var<private> h: vec2h;
@compute @workgroup_size(1) fn main() { h = saturate(h); h.x = saturate(h.x); }
//! run lowered --target spirv --device vendor=intel,mesa=true --stop-after saturate-f16-by-min-max
//! check: h = max(min(h, vec2<f16>(1.0h)), vec2<f16>(
//! check: h.x = saturate(h.x);

//! case atomic stores and tests for zero
var<workgroup> near: atomic<u32>;
@group(0) @binding(0) var<storage, read_write> far: atomic<u32>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
  if id.x == 0 && any(vec3(0) == id) && id.y != 0 && id.z == 1 { atomicStore(&near, 7); }
  atomicStore(&far, u32(atomicCompareExchangeWeak(&far, 0, 1).exchanged));
}
//! run lowered --target spirv --device vendor=samsung --stop-after zero-test-by-less
//! check: id.x < 1u
//! check: vec3<u32>(1u) > id
//! check: id.y != 0u
//! check: id.z == 1u
//! check: atomicExchange(&near, 7u);
//! check: atomicStore(&far,
//! check: atomicExchange(&near, 0u);
//! run spvasm --device vendor=samsung
//! check-count 1: OpIEqual

//! case the device vetoes options
var<workgroup> x: u32;
@compute @workgroup_size(1) fn main() { x++; }
//! run spvasm --native-workgroup-init --spirv-version 1.4 --subgroup-uniform-control-flow --device vendor=amd
//! check: Version: 1.4
//! check: SubgroupUniformControlFlowKHR
//! check: OpConstantNull
//! check-not: OpControlBarrier
//! run spvasm --native-workgroup-init --spirv-version 1.4 --maximal-reconvergence --subgroup-uniform-control-flow --device any
//! check: Version: 1.3
//! check: OpControlBarrier
//! check-not: OpExtension
//! check-not: OpConstantNull

//! case buffers have layouts, and values do not
struct Light { color: vec3f, power: f32, turns: array<mat2x4f, 2> }
@group(1) @binding(2) var<uniform> light: Light;
@group(0) @binding(3) var<storage> input: array<u32>;
@group(0) @binding(4) var<storage, read_write> output: vec3f;
var<workgroup> copy: Light;
@compute @workgroup_size(2, 3, 4) fn main() {
  copy = light;
  output = copy.color * f32(input[1]);
}
//! run spvasm
//! check: Version: 1.3
//! check: LocalSize 2 3 4
//! check-count 3: Block
//! check-count 1: MatrixStride 16
//! check-count 1: ArrayStride 32
//! check-count 1: NonWritable
//! check-not: Coherent
//! run spvasm {"spirv_version":"1.4","bindings":[{"source":{"group":1,"binding":2},"target":{"group":5,"binding":6}}]}
//! check: Version: 1.4
//! check: OpDecorate %light DescriptorSet 5
//! check: OpDecorate %light Binding 6
//! run spvasm {"rename_all":true}
//! check-not: Name

//! case a barrier makes the memory that it orders coherent
@group(0) @binding(0) var<storage, read_write> data: array<u32, 2>;
@group(0) @binding(1) var image: texture_storage_2d<r32uint, read_write>;
@compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) {
  data[i] = textureLoad(image, vec2(i)).x;
  storageBarrier();
  data[i] += data[1 - i];
}
//! run spvasm
//! check: OpDecorate %data Coherent
//! check-count 1: Coherent
//! run spvasm {"vulkan_memory_model":true}
//! check: OpMemoryModel Logical Vulkan
//! check: NonPrivateTexel
//! check: NonPrivatePointer
//! check-not: Coherent

//! case what the device offers replaces an emulation
var<workgroup> total: array<atomic<u32>, 8>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
  atomicAdd(&total[0], dot4U8Packed(id.x, id.y));
}
//! run spvasm
//! check: OpControlBarrier
//! check-not: OpUDot
//! run spvasm {"native_workgroup_init":true,"native_packed_dot":true,"subgroup_uniform_control_flow":true}
//! check: SubgroupUniformControlFlowKHR
//! check: OpConstantNull
//! check: OpUDot
//! check-not: OpControlBarrier

//! case f16 between stages
enable f16;
@fragment fn main(@location(0) v: vec2h) -> @location(0) f16 {
  if v.x < 0 { discard; }
  return v.y;
}
//! run spvasm
//! check-not: StorageInputOutput16
//! check: OpKill
//! run spvasm {"native_f16_io":true,"native_discard":true}
//! check: StorageInputOutput16
//! check: OpDemoteToHelperInvocation
//! check-not: OpFConvert
//! check-not: OpKill

//! case wrong options
@compute @workgroup_size(1) fn main() {}
//! run spvasm {"spirv_version":"1.5"}
//! error invalid-option nowhere: must be 1.3 or 1.4

//! case an offset that would be ignored
@group(0) @binding(0) var<storage, read_write> data: u32;
//! error invalid-option: cannot have a hidden buffer offset
@compute @workgroup_size(1) fn main() { data = 1; }
//! run spvasm {"hidden_values":[{"kind":"buffer-offset","offset":0,"resource":{"group":0,"binding":0}}]}

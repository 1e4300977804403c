//! case an index into a binding array is clamped by its size, or by what the host says
enable wgpu_binding_array;
@group(0) @binding(0) var sized: binding_array<sampler, 4>;
@group(0) @binding(1) var unbounded: binding_array<texture_2d<f32>>;
@fragment fn main(@location(0) @interpolate(flat) i: i32) -> @location(0) vec4f {
  return textureSample(unbounded[i], sized[i], vec2f());
}
//! run lowered --target spirv --stop-after binding-arrays
//! check: min(u32(i), 
//! check: min(u32(i), 3u)
//! run spirv

//! case a subgroup matrix must fit its array
enable subgroup_matrix;
@group(0) @binding(0) var<storage, read_write> a: array<i32, 1024>;
@compute @workgroup_size(64) fn main(@builtin(workgroup_id) id: vec3u) {
  let m = subgroupMatrixLoad<subgroup_matrix_left<i8, 8, 8>, row_major>(&a, id.x, 2);
  subgroupMatrixStore<row_major>(&a, 0, subgroupMatrixScalarAdd(m, i32(id.y)), 2);
}
//! run lowered --target spirv --stop-after subgroup-matrices
//! check: <= 1008u
//! check: clamp(
//! check-count 1: if

//! case a ray query proceeds only once it is initialized
enable wgpu_ray_query;
@compute @workgroup_size(1) fn main() { var q: ray_query; rayQueryProceed(&q); }
//! run lowered --target spirv --stop-after ray-queries
//! check: var _state
//! check: if
//! check: rayQueryProceed(
//! run spirv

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

//! case a workgroup array of vec3 becomes words, since a matrix lies in its padding too
enable subgroup_matrix;
alias M = subgroup_matrix_result<f32, 8, 8>;
var<workgroup> whole: array<vec3f, 16>;
var<workgroup> nested: array<array<vec3f, 16>, 2>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  whole[i].y = 1;
  subgroupMatrixStore<row_major>(&whole, 0, M(2), 2);
}
@compute @workgroup_size(64) fn part() {
  subgroupMatrixStore<row_major>(&nested[1], 0, M(2), 2);  //! error unsupported: that is nested
}
//! run lowered --target spirv --entry-point main
//! check: whole: array<u32, 64>
//! run lowered --target spirv --entry-point part

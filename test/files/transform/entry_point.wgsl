//! case the invocations share the zeroing of workgroup memory
var<workgroup> tile: array<array<f32, 8>, 512>;
var<workgroup> count: atomic<u32>;
@compute @workgroup_size(64) fn main() { tile[0][0] = tile[1][1]; atomicAdd(&count, 1); }
//! run lowered --target msl --stop-after workgroup-zeroing
//! check: let _value: u32 = input<u32>(@builtin(local_invocation_index));
//! check: @finite for (var _i: u32 = _value; _i < 4096u; _i = _i + 64u) {
//! check: tile[_i / 8u][_i % 8u] = 0.0f;
//! check: if _value < 1u {
//! check: atomicStore(&count, 0u);
//! check: workgroupBarrier();

//! case up to 16 stores each need no loop
var<workgroup> few: array<f32, 130>;
var<workgroup> most: array<u32, 1024>;
var<workgroup> more: array<i32, 1025>;
@compute @workgroup_size(64) fn main() { few[0] = few[1] + f32(most[1]) + f32(more[1]); }
//! run lowered --target msl --stop-after workgroup-zeroing
//! check: few[_value] = 0.0f;
//! check: let _value#2: u32 = _value + 64u;
//! check: few[_value#2] = 0.0f;
//! check: if _value < 2u {
//! check: let _value#3: u32 = _value + 128u;
//! check: few[_value#3] = 0.0f;
//! check: _value + 960u;
//! check: _i < 1025u
//! check-count 1: for (
//! check-count 16: ] = 0u;

//! case linear indices run through x, then y, then z
@group(0) @binding(0) var<storage, read_write> out: vec2u;
@compute @workgroup_size(2, 3, 4) fn main(@builtin(workgroup_index) group: u32,
                                          @builtin(global_invocation_index) invocation: u32) {
  out = vec2(group, invocation);
}
//! run lowered --target msl --stop-after stage-inputs
//! check: let _value: vec3<u32> = input<vec3<u32>>(@builtin(workgroup_id));
//! check: let _value#2: vec3<u32> = input<vec3<u32>>(@builtin(num_workgroups));
//! check: let _value#3: vec3<u32> = input<vec3<u32>>(@builtin(global_invocation_id));
//! check: let _value#4: vec3<u32> = input<vec3<u32>>(@builtin(num_workgroups)) * vec3<u32>(2u, 3u, 4u);
//! check: _value.x + _value#2.x * (_value.y + _value#2.y * _value.z),
//! check: _value#3.x + _value#4.x * (_value#3.y + _value#4.y * _value#3.z));

//! case the depth at a pixel's center lies in the viewport's range
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) f32 { return p.z; }
//! run lowered --target spirv --stop-after stage-inputs {"pixel_center_location":3,"hidden_values":[{"kind":"depth-range","offset":0}]}
//! check: let _value: vec4<f32> = input<vec4<f32>>(@location(3));
//! check: mix(bitcast<f32>(_immediates[0u]), bitcast<f32>(_immediates[1u]), _value.z / _value.w)
//! run lowered --target spirv --stop-after stage-inputs {"pixel_center_location":3}
//! check: vec2<f32>(0.5f), _value.z / _value.w, 1.0f / _value.w)
//! run spvasm {"pixel_center_location":3,"hidden_values":[{"kind":"depth-range","offset":0}]}

//! case a vertex stage is fitted to the pipeline and to GL's clip space
@vertex fn main(@builtin(vertex_index) i: u32, @location(2) color: vec4f) -> @builtin(position) @invariant vec4f { return color * f32(i); }
//! run lowered --target glsl --stop-after stage-inputs {"bgra_locations":[2],"hidden_values":[{"kind":"first-vertex","offset":4}]}
//! check: input<u32>(@builtin(vertex_index)) + _immediates[0u].y
//! check: input<vec4<f32>>(@location(2)).zyxw
//! check: output(@builtin(position) @invariant) = _result;
//! run lowered --target glsl --stop-after stage-outputs {"emit_point_size":true}
//! check: = vec4<f32>(_result.x, -_result.y, 2.0f * _result.z - _result.w, _result.w);
//! check: output(@builtin(point_size)) = 1.0f;

//! case a fragment's depth and mask are held to the pipeline's
struct Out { @builtin(frag_depth) depth: f32, @builtin(sample_mask) mask: u32 }
@fragment fn main() -> Out { return Out(2, 7); }
//! run lowered --target spirv --stop-after stage-outputs {"sample_mask":5,"hidden_values":[{"kind":"depth-range","offset":0}]}
//! check: output(@builtin(frag_depth)) = clamp(_result.depth, bitcast<f32>(_immediates[0u]), bitcast<f32>(_immediates[1u]));
//! check: output(@builtin(sample_mask)) = _result.mask & 5u;

//! case inputs and outputs become variables, of f32 where f16 cannot travel
enable f16;
@fragment fn main(@location(1) @interpolate(linear, centroid) shade: f16) -> @location(0) f16 { return shade; }
//! run lowered --target spirv --stop-after interface-variables
//! check: @location(1) @interpolate(linear, centroid) var<input> _shade: f32;
//! check: @location(0) var<output> _output: f32;
//! check: let _result: f16 = main(f16(_shade));
//! check: _output = f32(_result);
//! run lowered --target msl --stop-after interface-variables
//! check: var<input> _shade: f16;
//! check: _output = _result;

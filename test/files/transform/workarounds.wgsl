//! case signed arithmetic is done on u32 for every target
var<private> a: i32;
@compute @workgroup_size(1) fn main() { a = abs(a * 3); }
//! run lowered --target spirv
//! check: let _value: i32 = bitcast<i32>(bitcast<u32>(a) * 3u);
//! check: a = max(_value, bitcast<i32>(0u - bitcast<u32>(_value)));
//! run lowered --target glsl
//! check: bitcast<u32>(a) * 3u
//! run lowered --target hlsl-fxc
//! check: bitcast<u32>(a) * 3u
//! run lowered --target spirv --workarounds no_unsigned_arithmetic
//! check: a = abs(a * 3i);

//! case a component of a uniform vector
@group(0) @binding(0) var<uniform> u: array<vec4u, 500>;
@group(0) @binding(1) var<storage, read_write> s: vec4u;
@compute @workgroup_size(1) fn main() { s.x = u[s.y % 500][s.z % 4] + u[3].w; }
//! run lowered --target glsl --stop-after whole-vector-loads
//! check: s.x = _whole(u[s.y % 500u])[s.z % 4u] + _whole(u[3i]).w;
//! run spvasm
//! check: OpLoad %v4uint
//! check: OpVectorExtractDynamic
//! check: OpLoad %v4uint
//! check: OpCompositeExtract
//! check-not: %_ptr_Uniform_uint
//! run spvasm --device vendor=nvidia
//! check: %_ptr_Uniform_uint

//! case a vector that may reach past the binding is not loaded whole
struct U { list: array<f32, 5> }
@group(0) @binding(0) var<uniform> u: U;
var<private> x: f32;
@compute @workgroup_size(1) fn main() { x = u.list[1] + u.list[4]; }
//! run lowered --target glsl
//! check: bitcast<f32>(_whole(u[0u]).y) + bitcast<f32>(u[1u].x)

//! case nor is one in an element of a binding array
enable wgpu_binding_array;
struct U { list: array<f32, 5> }
@group(0) @binding(0) var<uniform> u: binding_array<U, 3>;
var<private> x: f32;
@compute @workgroup_size(1) fn main() { x = u[2].list[1] + u[2].list[4]; }
//! run lowered --target spirv
//! check: load(u[2u][0u]).y
//! check: bitcast<f32>(u[2u][1u].x)

//! case a uniform matrix of three rows
struct Inner { m: array<mat2x3f, 2> }
struct U { inner: Inner }
@group(0) @binding(0) var<uniform> u: U;
@group(0) @binding(1) var<uniform> four: mat3x4f;
var<private> x: vec4f;
@compute @workgroup_size(1) fn main() { x = four * u.inner.m[1][1]; }
//! run lowered --target spirv
//! check: var<uniform> four: mat3x4<f32>;
//! check: var<uniform> u: array<vec4<u32>, 4>;
//! check: bitcast<vec3<f32>>(load(u[3u]).xyz)
//! run lowered --target glsl
//! check: var<uniform> u: array<vec4<u32>, 4>;
//! run lowered --target spirv --device vendor=intel
//! check: var<uniform> u: U;

//! case min, max and clamp by components, generated ones too
var<private> v: vec2f;
var<private> n: vec2i;
@compute @workgroup_size(1) fn main() { n = vec2i(min(v, v.yx)); v.x = max(v.x, 1); n = max(n, n.yx); }
//! run lowered --target spirv --workarounds scalar_min_max --stop-after scalar-min-max
//! check: return vec2<f32>(min(_a.x, _b.x), min(_a.y, _b.y));
//! check: return vec2<f32>(clamp(_a.x, _b.x, _c.x), clamp(_a.y, _b.y, _c.y));
//! check: n = vec2<i32>(_clamp_each(_min_each(v,
//! check: v.x = max(v.x, 1.0f);
//! check: n = _max_each(n,
//! run lowered --target spirv
//! check-not: _each

//! case the least of the greatest over a subgroup
enable subgroups;
var<private> x: u32;
@compute @workgroup_size(8) fn main() {
  let low = subgroupMin(x);
  let same = low;
  x = subgroupMax(same);
  x = subgroupMin(subgroupMax(x));
  x = subgroupMax(low + 1);
}
//! run lowered --target msl --device vendor=amd --stop-after collapse-subgroup-min-max
//! check: x = same;
//! check: x = subgroupMax(x);
//! check: x = subgroupMax(low + 1u);
//! run hlsl --device vendor=amd
//! check-count 1: WaveActiveMin

//! case half floats are broadcast as words
enable f16, subgroups;
var<private> h: vec4h;
@compute @workgroup_size(8) fn main() {
  h.x = subgroupBroadcast(h.x, 1);
  h = vec4(subgroupBroadcast(h.xyz, 1), subgroupBroadcast(h, 2).w);
}
//! run lowered --target msl --workarounds broadcast_f16_as_words --stop-after broadcast-f16-as-words
//! check: bitcast<vec2<f16>>(subgroupBroadcast(bitcast<u32>(vec2<f16>(h.x, 0.0h)), 1i)).x;
//! check: bitcast<vec4<f16>>(subgroupBroadcast(bitcast<vec2<u32>>(vec4<f16>(load(h).xyz, 0.0h)), 1i)).xyz
//! check: subgroupBroadcast(bitcast<vec2<u32>>(h), 2i)
//! run spirv --workarounds broadcast_f16_as_words

//! case the sizes of buffers come from the host
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn main() { data[0] = arrayLength(&data); }
//! run lowered --target glsl --device vendor=imagination
//! check-not: arrayLength
//! run lowered --target glsl --device vendor=arm
//! check: arrayLength

//! case a name that the table lacks
//! error invalid-option nowhere: there is no workaround named 'no_such'
@compute @workgroup_size(1) fn main() {}
//! run spirv --workarounds no_such

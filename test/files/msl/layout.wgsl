//! case a vec3 is packed only where something follows within its sixteen bytes
struct Light { position: vec3f, range: f32, @align(32) color: vec3f }
@group(0) @binding(0) var<storage, read_write> lights: array<Light>;
@compute @workgroup_size(1) fn main() {
  var light = Light(lights[0].color, 2, lights[0].position);
  lights[0].color = light.position;
}
//! run msl {"disable_robustness": true}
//! check: packed_float3 position_;
//! check: float range_;
//! check: char pad2[16];
//! check:   float3 color_;
//! check: char pad3[16];
//! check: device Light_T* lights_;
//! check: Light_T{.position_ = packed_float3(g.lights_[0].color_), .range_ = 2.0f
//! check: reinterpret_cast<device packed_float3&>(g.lights_[0].color_) = float3(light_.position_);

//! case a buffer may end after its vec3
@group(0) @binding(0) var<storage> v: vec3u;
@fragment fn main() -> @location(0) u32 { return v.z; }
//! run msl
//! check: const device packed_uint3& v_ [[buffer(0)]]

//! case a structure that no buffer holds has no padding
struct S { @size(4096) a: f32, b: f32 }
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return S(x, x).b; }
//! run msl
//! check-not: pad

//! case only the functions that need the module's variables get them
var<private> count = 2u;
var<workgroup> tile: mat2x2f;
fn pure(x: u32) -> u32 { return x + 1; }
fn bump(x: u32) { count = pure(x); }
fn outer() { bump(u32(tile[0].x)); }
@compute @workgroup_size(2, 3) fn main() { outer(); }
//! run msl
//! check: uint pure_(uint x_)
//! check: void bump_(thread umber_Globals& g, uint x_)
//! check: void outer_(thread umber_Globals& g)
//! check: [[max_total_threads_per_threadgroup(6)]]
//! check: threadgroup umber_Workgroup& workgroup [[threadgroup(0)]]

//! case a table is declared once
const weights = array(0.25f, 0.5f, 0.25f);
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) f32 {
  return weights[i] + weights[i + 1];
}
//! run msl
//! check: constant array<float, 3> weights_
//! check-count 1: 0.5f

//! case constants that double are spelled once each
const a = array(mat4x4f(), mat4x4f(vec4(7), vec4(), vec4(), vec4()), mat4x4f(), mat4x4f(), mat4x4f());
const b = array(a, a);
const c = array(b, b);
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
  var copy = c;
  return copy[i][i][i][i] + a[i][i];
}
//! run msl
//! check-count 1: 7.0f

//! case no matrix lies at program scope
struct Face { turn: mat2x2f, shades: array<vec4f, 17> }
const shades = array(vec4f(1), vec4(), vec4(), vec4(), vec4(), vec4(), vec4(), vec4(), vec4(),
                     vec4(), vec4(), vec4(), vec4(), vec4(), vec4(), vec4(), vec4());
const faces = array(Face(mat2x2(0, 1, 1, 0), shades), Face());
const turns = array(mat2x2f(1, 0, 0, 1), mat2x2f(0, 1, -1, 0));
@fragment fn fs(@location(0) @interpolate(flat) i: u32) -> @location(0) vec2f {
  return faces[i].turn[0] * turns[i];
}
//! run msl
//! check: constant array<float4, 17> constant_
//! check: () { return Face_T{
//! check: () { return array<Face_T, 2>{
//! check: return array<float2x2, 2>{
//! check: ()[min(i_, 1u)]
//! check-count 1: constant array

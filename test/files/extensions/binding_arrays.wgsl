//! case Chromium's needs no directive, but must be allowed
@group(0) @binding(0) var t: binding_array<texture_2d<f32>, 4>;  //! error extension-not-allowed: 'sized_binding_array'
//! run none
//! run none --allowed-extensions f16

//! case the rest are wgpu's
@group(0) @binding(0) var a: binding_array<sampler, 4>;  //! error extension-not-enabled: 'enable wgpu_binding_array;'
//! note: the dialect 'wgpu'

//! case Chromium's sampled textures are not depth or multisampled ones
@group(0) @binding(0) var a: binding_array<texture_multisampled_2d<f32>, 4>;  //! error extension-not-enabled: 'enable wgpu_binding_array;'

//! case elements and sizes
enable wgpu_binding_array;
override n = 2;
alias A = binding_array<f32, 4>;  //! error invalid-component-type: it holds textures
alias B = binding_array<texture_external, 4>;  //! error invalid-component-type: several bindings
alias C = binding_array<binding_array<sampler, 2>, 2>;  //! error invalid-component-type: cannot hold
alias D = binding_array<sampler, 16777217>;  //! error invalid-count: at most 16777216
alias E = binding_array<sampler, n>;  //! error not-constant: size
alias F = binding_array;  //! error template-arguments: binding_array

//! case where one may be
enable wgpu_binding_array;
struct S { a: f32 }
@group(0) @binding(0) var a: binding_array<S, 2>;  //! error invalid-address-space: needs an address space
@group(0) @binding(1) var<storage> b: binding_array<sampler, 2>;  //! error invalid-store-type:
var<private> c: binding_array<S, 2>;  //! error invalid-store-type:
@group(0) @binding(2) var d: binding_array<sampler, 2>;
@group(0) @binding(3) var<storage> e: binding_array<S, 2>;
fn f() {
  _ = d[2];  //! error index-out-of-range:
  let all = e;  //! error not-constructible: binding_array<S, 2>
}

//! case an index that may differ between invocations is marked
enable wgpu_binding_array;
struct S { a: vec4f }
@group(0) @binding(0) var t: binding_array<texture_2d<f32>, 4>;
@group(0) @binding(1) var s: binding_array<sampler, 2>;
@group(0) @binding(2) var<uniform> u: binding_array<S, 2>;
@group(0) @binding(3) var w: binding_array<texture_storage_2d<r32float, write>>;
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) vec4f {
  textureStore(w[i], vec2(0), u[i].a);
  return textureSample(t[i], s[1], vec2f());
}
//! run spvasm
//! check: OpCapability ShaderNonUniform
//! check: NonUniform
//! run hlsl
//! check: register(t0, space1)
//! check: register(s0, space2)
//! check: NonUniformResourceIndex(
//! run reflection --target spirv
//! check: "binding-count"
//! check: "runtimeDescriptorArray"
//! check: "binding_array_size": 4
//! run wgsl

//! case an array takes a run of slots, and may be passed
@group(0) @binding(0) var t: binding_array<texture_2d<f32>, 4>;
@group(0) @binding(1) var after: texture_2d<f32>;
fn second(all: binding_array<texture_2d<f32>, 4>) -> vec4f { return textureLoad(all[1], vec2(0), 0); }
@fragment fn main() -> @location(0) vec4f { return second(t) + textureLoad(after, vec2(0), 0); }
//! run msl
//! check: array<texture2d<float>, 4> t_ [[texture(0)]]
//! check: [[texture(4)]]
//! run hlsl-fxc
//! check: t_[4] : register(t0, space1)
//! run glsl
//! check: [4]
//! run spirv

//! case what Metal and FXC lack
enable wgpu_binding_array;
struct S { a: vec4f }
@group(0) @binding(0) var t: binding_array<texture_2d<f32>>;
//! error unsupported: MSL has no binding arrays without a size
@group(0) @binding(1) var<uniform> u: binding_array<S, 2>;
//! error unsupported: MSL has no binding arrays of buffers
//! error unsupported: FXC has no binding arrays of buffers
@fragment fn textures() -> @location(0) vec4f { return textureLoad(t[1], vec2(0), 0); }
@fragment fn buffers() -> @location(0) vec4f { return u[1].a; }
//! run msl --entry-point textures
//! run msl --entry-point textures {"binding_array_sizes": [{"resource": {"group": 0, "binding": 0}, "count": 6}]}
//! check: array<texture2d<float>, 6>
//! run msl --entry-point buffers
//! run hlsl-fxc --entry-point buffers

//! case what GLSL lacks
enable wgpu_binding_array;
@group(0) @binding(0) var t: binding_array<texture_2d<f32>, 2>;
@group(0) @binding(1) var s: binding_array<sampler, 2>;  //! error unsupported: binding arrays of samplers
@fragment fn indexed(@builtin(position) p: vec4f) -> @location(0) vec4f {
  return textureLoad(t[u32(p.x)], vec2(0), 0);  //! error unsupported: run-time indices
}
@fragment fn samplers() -> @location(0) vec4f { return textureSample(t[0], s[0], vec2f()); }
//! run glsl --entry-point indexed
//! run glsl --entry-point samplers

//! case layouts and host code
enable wgpu_binding_array, wgpu_ray_query, texture_atomic;
struct S { a: vec4f }
@group(0) @binding(0) var t: binding_array<texture_2d<u32>, 20>;
@group(0) @binding(1) var<storage> b: binding_array<S>;
@group(0) @binding(2) var scene: acceleration_structure;
@group(0) @binding(3) var cells: texture_storage_2d<r32uint, atomic>;
@compute @workgroup_size(1) fn main() { _ = t[0]; _ = b[0].a; _ = scene; _ = cells; }
//! run layout
//! check: "bindingArraySize": 20
//! check: "bindingArraySize": 0
//! check: "accelerationStructure"
//! check: "access": "atomic"
//! check: "buffer-binding-array"
//! check: "maxSampledTexturesPerShaderStage": 20
//! run integration-header
//! error host-parameter nowhere: 't', which WebGPU lacks

//! case an array takes a run of an argument buffer's ids
@group(0) @binding(0) var t: binding_array<texture_2d<f32>, 3>;  //! error invalid-option: must move 'after'
@group(0) @binding(1) var after: texture_2d<f32>;
@fragment fn f() -> @location(0) vec4f { return textureLoad(t[1], vec2(0), 0) + textureLoad(after, vec2(0), 0); }
//! run msl {"argument_buffers": [{"group": 0, "index": 3}]}

//! case a size that is given must be one
enable wgpu_binding_array;
@group(0) @binding(0) var t: binding_array<texture_2d<f32>>;  //! error invalid-option: must be from 1
@fragment fn f() -> @location(0) vec4f { return textureLoad(t[1], vec2(0), 0); }
//! run spirv {"binding_array_sizes": [{"resource": {"group": 0, "binding": 0}, "count": 0}]}

//! case f16 in FXC
enable f16;
@group(0) @binding(0) var<storage, read_write> result: f16;
@compute @workgroup_size(1) fn main() {
  result = 1; //! error unsupported: shader model 5.1 has no f16
}
//! run hlsl-fxc

//! case f16 in a shader model that is too old
enable f16;
var<private> a: f16; //! error unsupported: shader model 6.1 has no f16; it needs 6.2
@compute @workgroup_size(1) fn main() { a += 1; }
//! run hlsl {"hlsl_shader_model":"6.1"}

//! case subgroups in FXC
enable subgroups;
@group(0) @binding(0) var<storage, read_write> result: u32;
@compute @workgroup_size(1) fn main() {
  result = subgroupAdd(1u); //! error unsupported: FXC has no 'subgroupAdd'
}
//! run hlsl-fxc

//! case a subgroup input in FXC
enable subgroups;
@compute @workgroup_size(1) fn main(
  @builtin(subgroup_size) size: u32 //! error unsupported: FXC has no 'subgroup_size'
) {}
//! run hlsl-fxc

//! case 64-bit atomics before 6.6
enable atomic_vec2u_min_max;
@group(0) @binding(0) var<storage, read_write> a: atomic<vec2u>;
@compute @workgroup_size(1) fn main() {
  atomicStoreMax(&a, vec2(1, 2)); //! error unsupported: has no 64-bit atomics
}
//! run hlsl {"hlsl_shader_model":"6.5"}

//! case register spaces in 5.0
@group(0) @binding(0) var<storage, read_write> a: u32; //! error unsupported: no register spaces
@compute @workgroup_size(1) fn main() { a = 1; }
//! run hlsl-fxc {"hlsl_shader_model":"5.0","bindings":[{"source":{"group":0,"binding":0},"target":{"group":1,"binding":0}}]}

//! case sizes past those of Direct3D
@group(0) @binding(0) var<uniform> u: array<vec4u, 4097>; //! error unsupported: 65536 bytes
var<workgroup> w: array<u32, 8193>; //! error unsupported: 32768 bytes
@compute @workgroup_size(1, 1, 65) //! error unsupported: 64 in z
fn main() { w[0] = u[0].x; }
//! run hlsl

//! case a ninth render target
@fragment fn main() -> @location(8) f32 { return 0; } //! error unsupported: 8 render targets
//! run hlsl

//! case a shader model for the other compiler
@compute @workgroup_size(1) fn main() {}
//! run hlsl-fxc {"hlsl_shader_model":"6.0"}
//! error invalid-option nowhere: must be 5.0 or 5.1 for FXC

//! case an entry point name that is a keyword
@compute @workgroup_size(1) fn main() {}
//! run hlsl {"entry_point_name":"float4x4"}
//! error invalid-option nowhere: does not allow 'float4x4'

//! case an entry point name that is code
@compute @workgroup_size(1) fn main() {}
//! run hlsl {"entry_point_name":"a() {} void b"}
//! error invalid-option nowhere: as the name of an entry point

//! case a register past those of 5.0
@group(0) @binding(0) var<uniform> u: u32; //! error unsupported: no register for this resource
@compute @workgroup_size(1) fn main() { let copy = u; }
//! run hlsl-fxc {"hlsl_shader_model":"5.0","bindings":[{"source":{"group":0,"binding":0},"target":{"group":0,"binding":14}}]}

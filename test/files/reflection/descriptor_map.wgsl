//! case every kind
//! run descriptor-map
//! check: kernel_decl,k
//! check: kernel,k,arg,data,argOrdinal,0,descriptorSet,0,binding,1,offset,0,argKind,buffer
//! check: kernel,k,arg,scale,argOrdinal,1,descriptorSet,1,binding,0,offset,0,argKind,pod_ubo,argSize,8
//! check: kernel,k,arg,tile,argOrdinal,2,argKind,local,arrayElemSize,16,arrayNumElemSpecId,3
//! check: kernel,k,arg,t,argOrdinal,3,descriptorSet,2,binding,0,offset,0,argKind,ro_image
//! check: kernel,k,arg,s,argOrdinal,4,descriptorSet,2,binding,1,offset,0,argKind,sampler
//! check: kernel,k,arg,image,argOrdinal,5,descriptorSet,2,binding,2,offset,0,argKind,wo_image
//! check: kernel_decl,second
//! check: kernel,second,arg,early,argOrdinal,0,argKind,local,arrayElemSize,4,arrayNumElemSpecId,4
//! check: kernel,second,arg,tile,argOrdinal,1,argKind,local,arrayElemSize,16,arrayNumElemSpecId,3
//! check: spec_constant,workgroup_size_x,spec_id,0
//! check: spec_constant,workgroup_size_y,spec_id,1
//! check: spec_constant,workgroup_size_z,spec_id,2
//! check-not: fixed
override n: u32;
var<workgroup> early: array<u32, n * 2>;
@group(0) @binding(1) var<storage> data: array<f32>;
@group(1) @binding(0) var<uniform> scale: vec2f;
var<workgroup> tile: array<vec3f, n>;
var<workgroup> fixed: array<u32, 4>;
@group(2) @binding(0) var t: texture_2d<f32>;
@group(2) @binding(1) var s: sampler;
@group(2) @binding(2) var image: texture_storage_2d<r32float, write>;
fn helper() { _ = t; _ = s; _ = image; }
@compute @workgroup_size(1) fn k() { _ = &data; _ = scale; _ = &tile; _ = &fixed; helper(); }
@compute @workgroup_size(1) fn second() { _ = &tile; _ = &early; }

//! case an entry point that is not there
//! run descriptor-map {"entry_point":"other"}
//! error unknown-entry-point nowhere: 'other'
@compute @workgroup_size(1) fn k() {}

//! case a uniform buffer with views keeps its own size
//! run descriptor-map
//! check: argKind,pod_ubo,argSize,64
@group(0) @binding(0) var<uniform> raw: buffer<64>;
@compute @workgroup_size(1) fn k() { _ = *bufferView<vec4f>(&raw, 16); }

//! case a kernel with no arguments is declared
//! run descriptor-map
//! check: kernel_decl,idle
//! check-not: kernel_decl,shade
@compute @workgroup_size(1) fn idle() {}
@fragment fn shade() {}

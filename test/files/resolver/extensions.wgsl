//! case each missing directive is one error
alias A = f16;  //! error extension-not-enabled: 'f16' needs 'enable f16;'
alias B = vec3h;
alias C = atomic<vec2u>;  //! error extension-not-enabled: 'enable atomic_vec2u_min_max;'
struct S {
  @builtin(clip_distances) a: array<f32, 2>,  //! error extension-not-enabled: 'enable clip_distances;'
  @builtin(primitive_index) b: u32,  //! error extension-not-enabled: 'enable primitive_index;'
  @builtin(subgroup_id) c: u32,  //! error extension-not-enabled: 'enable subgroups;'
  @location(0) @blend_src(0) d: f32,  //! error extension-not-enabled: 'enable dual_source_blending;'
}
@compute @workgroup_size(8) @subgroup_size(8) fn f() {}  //! error extension-not-enabled: 'enable subgroup_size_control;'

//! case a bitcast takes an abstract vector as f16 only if that is enabled
const same_size = bitcast<vec2u>(vec2(1.0, 2.0));
const halves = bitcast<u32>(vec2(1.0, 2.0));  //! error extension-not-enabled: 'enable f16;'

//! case with f16, a bitcast packs an abstract vector
enable f16;
const_assert bitcast<u32>(vec2(1.0, 2.0)) == 0x40003c00;
const_assert all(bitcast<vec2u>(vec4(1, 2, 0, 1)) == vec2(0x40003c00, 0x3c000000));
//! ok

//! case extensions that the caller does not allow
//! run none {"allowed_extensions": ["subgroups"]}
enable subgroups;
alias A = f16;  //! error extension-not-allowed: 'f16'
alias B = buffer<4>;  //! error extension-not-allowed: 'buffer_view'
alias C = texture_storage_2d<r32uint, read>;  //! error extension-not-allowed: 'readonly_and_readwrite_storage_textures'
alias D = texture_storage_2d<r8uint, write>;  //! error extension-not-allowed: 'texture_formats_tier1'
var<immediate> e: u32;  //! error extension-not-allowed: 'immediate_address_space'
struct S {
  @builtin(workgroup_index) a: u32,  //! error extension-not-allowed: 'linear_indexing'
  @builtin(num_subgroups) b: u32,  //! error extension-not-allowed: 'subgroup_id'
}
fn f(
  s: sampler,
  p: ptr<workgroup, vec4f>,  //! error extension-not-allowed: 'unrestricted_pointer_parameters'
) {
  let copy = s;  //! error extension-not-allowed: 'texture_and_sampler_let'
  (*p).xy = vec2f();  //! error extension-not-allowed: 'swizzle_assignment'
  p.x = 1;  //! error extension-not-allowed: 'pointer_composite_access'
}

//! case restricted pointer arguments are whole variables
//! run none {"allowed_extensions": []}
fn take(p: ptr<function, u32>) {}
fn f() {
  var whole: u32;
  var pair: array<u32, 2>;
  let same = &*&whole;
  let part = &pair[0];
  take(same);
  take(part);  //! error extension-not-allowed: 'unrestricted_pointer_parameters'
}

//! case without buffer views, runtime-sized types are only in storage
//! run none {"allowed_extensions": []}
alias P = ptr<workgroup, array<u32>>;  //! error invalid-store-type: runtime-sized

//! case the stricter uniform layout
//! run none {"allowed_extensions": []}
struct Small { a: f32 }
struct Fine { small: Small, @align(16) m: mat2x2f, list: array<vec4f, 2> }
struct Crowded {
  small: Small,
  after: f32,  //! error invalid-layout: 'after' is at offset 4
}
struct Misaligned {
  before: f32,
  small: Small,  //! error invalid-layout: 'small' is at offset 4
}
@group(0) @binding(0) var<uniform> a: Fine;
@group(0) @binding(1) var<uniform> b: Crowded;
@group(0) @binding(2) var<uniform> c: Misaligned;
@group(0) @binding(3) var<uniform> d: array<f32, 4>;  //! error invalid-layout: a multiple of 16, not 4
@group(0) @binding(4) var<storage> e: array<Crowded, 4>;

//! case the stricter uniform layout holds for buffer views
//! run none {"allowed_extensions": ["buffer_view"]}
struct Small { a: f32 }
@group(0) @binding(0) var<uniform> data: buffer<64>;
fn f() {
  _ = bufferView<Small>(&data, 16);
  _ = bufferView<Small>(&data, 4);  //! error invalid-buffer-view: must be a multiple of 16
}

//! case linear indices
//! run none {"allowed_extensions": []}
@compute @workgroup_size(1)
fn main(@builtin(global_invocation_index) i: u32) {}  //! error extension-not-allowed: 'linear_indexing'

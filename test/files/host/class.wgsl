//! case a kernel takes its resources as declared, and binds them in order
//! run host
//! check: umber_host::Error CountKeysCmd(
//! check: umber_host::Buffer keys,
//! check: const ::test_wgsl::Params& params,
//! check: WGPUTextureView image,
//! check: umber_host::Threads threads);
//! check: umber_host::Error CountKeysIndirectCmd(
//! check: Bind(1, 0, 0, &WGPUBindGroupLayoutEntry::buffer, {nullptr, WGPUBufferBindingType_Uniform, true, 8})
//! check: Bind(2, 0, 1, &WGPUBindGroupLayoutEntry::storageTexture, {nullptr, WGPUStorageTextureAccess_WriteOnly, WGPUTextureFormat_RGBA8Unorm, WGPUTextureViewDimension_2D})
//! check: Bind(0, 1, 0, &WGPUBindGroupLayoutEntry::buffer, {nullptr, WGPUBufferBindingType_ReadOnlyStorage, false, 4})
//! check: runtime::shader::kKernel0, {keys, &params, image}, threads);
struct Params { at: vec2u }
@group(1) @binding(0) var<storage> keys: array<f32>;
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var image: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(1) fn count_keys() { textureStore(image, params.at, vec4(keys[0])); }

//! case what meets a sampler filters, if it can
//! run host
//! check: Bind(0, 0, 0, &WGPUBindGroupLayoutEntry::texture, {nullptr, WGPUTextureSampleType_Float,
//! check: Bind(1, 0, 1, &WGPUBindGroupLayoutEntry::texture, {nullptr, WGPUTextureSampleType_UnfilterableFloat, WGPUTextureViewDimension_2D, true})
//! check: Bind(2, 0, 2, &WGPUBindGroupLayoutEntry::texture, {nullptr, WGPUTextureSampleType_Uint,
//! check: WGPUSamplerBindingType_Filtering
//! check: WGPUSamplerBindingType_NonFiltering
//! check: WGPUSamplerBindingType_Comparison
@group(0) @binding(0) var sampled: texture_2d<f32>;
@group(0) @binding(1) var loaded: texture_multisampled_2d<f32>;
@group(0) @binding(2) var counts: texture_2d<u32>;
@group(0) @binding(3) var blending: sampler;
@group(0) @binding(4) var nearest: sampler;
@group(0) @binding(5) var comparing: sampler_comparison;
@compute @workgroup_size(1) fn k() {
  _ = textureSampleLevel(sampled, blending, vec2f(), 0) + textureLoad(loaded, vec2(0), 0);
  _ = textureGather(0, counts, nearest, vec2f());
  _ = comparing;
}

//! case overrides become pipeline constants, by id where they have one
//! run host {"overrides": {"gain": 0.5, "width": 8}}
//! check: {"gain", 5e-01},
//! check: {"7", 8e+00},
//! check: "k", {8, 1, 1}, 32, nullptr, 0};
override gain: f32;
@id(7) override width: u32;
var<workgroup> tile: array<f32, width>;
@compute @workgroup_size(width) fn k() { tile[0] = gain; }

//! case one kernel's views ask nothing of another's buffer
//! run host
//! check-count 2: WGPUBufferBindingType_ReadOnlyStorage, false, 0}
@group(0) @binding(0) var<storage> raw: buffer;
@compute @workgroup_size(1) fn first() { _ = *bufferView<u32>(&raw, 0); }
@compute @workgroup_size(1) fn last() { _ = *bufferView<u32>(&raw, 1024); }

//! case a sized buffer is bytes
//! run host
//! check: const std::array<std::uint8_t, 32>& raw,
@group(0) @binding(0) var<uniform> raw: buffer<32>;
@compute @workgroup_size(1) fn k() { _ = *bufferView<vec4f>(&raw, 16); }

//! case an entry point that is not there
//! run host {"entry_point": "other"}
//! error unknown-entry-point nowhere: 'other'
@compute @workgroup_size(1) fn k() {}

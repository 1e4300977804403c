//! case a kernel takes its resources as declared, and binds them in order
//! run host
//! check: umber_host::Error CountKeysCmd(
//! check: umber_host::Buffer keys,
//! check: const ::test_wgsl::Params& params,
//! check: WGPUTextureView image,
//! check: umber_host::Threads threads);
//! check: umber_host::Error CountKeysIndirectCmd(
//! check: Bind("params", 1, 0, 0, WGPUShaderStage_Compute,
//! check: &WGPUBindGroupLayoutEntry::buffer, {nullptr, WGPUBufferBindingType_Uniform, true, 8})
//! check: Bind("image", 2, 0, 1,
//! check: &WGPUBindGroupLayoutEntry::storageTexture, {nullptr, WGPUStorageTextureAccess_WriteOnly, WGPUTextureFormat_RGBA8Unorm, WGPUTextureViewDimension_2D})
//! check: Bind("keys", 0, 1, 0,
//! check: &WGPUBindGroupLayoutEntry::buffer, {nullptr, WGPUBufferBindingType_ReadOnlyStorage, false, 4})
//! check: shader::kShaders[0], {keys, &params, image}, threads)
struct Params { at: vec2u }
@group(1) @binding(0) var<storage> keys: array<f32>;
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var image: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(1) fn count_keys() { textureStore(image, params.at, vec4(keys[0])); }

//! case what meets a sampler filters, if it can
//! run host
//! check: &WGPUBindGroupLayoutEntry::texture, {nullptr, WGPUTextureSampleType_Float,
//! check: &WGPUBindGroupLayoutEntry::texture, {nullptr, WGPUTextureSampleType_UnfilterableFloat, WGPUTextureViewDimension_2D, true})
//! check: &WGPUBindGroupLayoutEntry::texture, {nullptr, WGPUTextureSampleType_Uint,
//! check: {nullptr, WGPUSamplerBindingType_Filtering
//! check: {nullptr, WGPUSamplerBindingType_NonFiltering
//! check: {nullptr, WGPUSamplerBindingType_Comparison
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
//! check: {"gain", "gain", false, 0.5},
//! check: {"width", "7", false, 8.0},
//! check: {{8, 1, 1}, 32,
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

//! case a size is worked out from overrides that have no value yet
//! run host
//! check: std::optional<std::uint32_t> n = {};
//! check: std::optional<bool> on = {};
//! check: std::optional<float> soft = {};
//! check: {Step::kOverride, 0, 0, false},
//! check: {Step::kShiftLeft,
//! check: {Step::kMax,
//! check: {Step::kMin,
//! check: {{0, 0, 0}, 0,
enable f16;
override n: u32;
override on = true;
override soft = 1h;
override m = ((((i32(n << 1) + 1 - 2) * 3 / 4 % 5) >> 1) & 6) ^ (7 | -i32(n));
@compute @workgroup_size(clamp(n, 1, 64), u32(min(m, max(m, 2))), u32(soft) + u32(on))
fn k() {}

//! case the keys of overrides are checked though no kernel is compiled
//! run host {"overrides": {"other": 1}}
//! error unknown-override nowhere: 'other'
override n: u32;
@compute @workgroup_size(n) fn k() {}

//! case immediate data gets a free binding
//! run host
//! check: const ::test_wgsl::Step& step,
//! check: WGPUBufferBindingType_Uniform, true, 8}
//! check: "requires pointer_composite_access;\n"
//! check: "@group(0) @binding(1) var<uniform> step: Step;\n"
//! check: "fn read(p: ptr<uniform, Step>)
requires immediate_address_space, pointer_composite_access;
struct Step { to: vec2u }
var<immediate> step: Step;
@group(0) @binding(0) var<storage, read_write> out: u32;
fn read(p: ptr<immediate, Step>) -> u32 { return p.to.x; }
@compute @workgroup_size(1) fn k() { out = read(&step); }

//! case immediate data that a uniform buffer could not hold
//! run host
//! check: const ::test_wgsl::Outer& outer,
//! check: WGPUBufferBindingType_ReadOnlyStorage, true, 8}
//! check: "@group(0) @binding(0) var<storage,> outer
struct Inner { a: u32 }
struct Outer { b: u32, inner: Inner }
var<immediate,> outer: Outer;
@compute @workgroup_size(1) fn k() { _ = outer; }

//! case there is a draw for each pair of stages that fit
//! run host
//! check: umber_host::Error DrawPlaceCmd(
//! check: umber_host::Error DrawPlaceShadeCmd(
//! check: umber_host::SampledTexture skin,
//! check: Bind("scale", 0, 0, 0, WGPUShaderStage_Vertex | WGPUShaderStage_Fragment,
//! check-not: DrawPlaceNeedsMore
//! check-not: DrawPlaceVideo
//! check-not: DrawPlaceRebinds
struct Out { @builtin(position) at: vec4f, @location(0) uv: vec2f }
@group(0) @binding(0) var<uniform> scale: f32;
@group(0) @binding(0) var<uniform> other: f32;
@group(0) @binding(1) var skin: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var frame: texture_external;
@vertex fn place(@location(0) at: vec4f) -> Out { return Out(at * scale, at.xy); }
@fragment fn shade(in: Out) -> @location(0) vec4f { return scale * textureSample(skin, linear, in.uv); }
@fragment fn needs_more(@location(1) x: f32) {}
@fragment fn video() { _ = frame; }
@fragment fn rebinds() { _ = other; }

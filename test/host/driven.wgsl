// SPDX-License-Identifier: Apache-2.0
//
// The kernels that driver.cc calls.

struct Store { index: u32, value: vec3u }
@id(5) override width = 1u;
override gain: u32;
override rows: i32;
override area = i32(width) * rows;
override blur = 1f;

@group(0) @binding(7) var<uniform> what: Store;
@group(0) @binding(2) var<uniform> extra: u32;
@group(2) @binding(0) var<storage, read_write> out: array<u32>;
@group(2) @binding(1) var<storage> four: array<u32, 4>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;
@group(1) @binding(2) var canvas: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(1)
fn store_one() { out[what.index] = what.value.z * gain + extra; }

@compute @workgroup_size(width, 2)
fn mark(@builtin(global_invocation_id) id: vec3u) { out[id.y * 16 + id.x] = 1; }

@compute @workgroup_size(1)
fn sort() { out[0] = four[3]; }

@compute @workgroup_size(1)
fn paint() { textureStore(canvas, vec2(0), vec4(0.2, 0.4, 0.6, 1)); }

@compute @workgroup_size(1)
fn look() { out[0] = pack4x8unorm(textureSampleLevel(picture, nearest, vec2(0.5), 0)); }

@compute @workgroup_size(64, 64)
fn too_wide() {}

@compute @workgroup_size(max(area / 2, 1))
fn count_lanes(@builtin(global_invocation_id) id: vec3u) { out[id.x] = u32(area); }

@compute @workgroup_size(u32(blur))
fn sized_by_a_float() {}

var<immediate> step: Store;

@compute @workgroup_size(1)
fn store_immediate() { out[step.index] = step.value.y + extra; }

struct Corner { @location(0) at: vec3f, @location(1) color: vec4f }
struct Placed { @builtin(position) at: vec4f, @location(0) color: vec4f }

@vertex
fn place(corner: Corner, @location(2) shift: vec2f) -> Placed {
  return Placed(vec4(corner.at.xy + shift, corner.at.z, 1), corner.color);
}

@fragment
fn tint(placed: Placed) -> @location(0) vec4f { return placed.color * f32(extra) * blur; }

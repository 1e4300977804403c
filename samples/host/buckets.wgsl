// SPDX-License-Identifier: Apache-2.0
//
// Groups keys by their top bits.

struct Params {
  count: u32,
  shift: u32,
}

@group(0) @binding(0) var<storage> keys: array<u32>;
@group(0) @binding(1) var<storage, read_write> buckets: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> grouped: array<u32>;
@group(0) @binding(3) var<uniform> params: Params;

@compute @workgroup_size(64)
fn histogram(@builtin(global_invocation_id) id: vec3u) {
  if id.x < params.count {
    atomicAdd(&buckets[keys[id.x] >> params.shift], 1u);
  }
}

// `buckets` holds where each bucket starts.
@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
  if id.x < params.count {
    let key = keys[id.x];
    grouped[atomicAdd(&buckets[key >> params.shift], 1u)] = key;
  }
}

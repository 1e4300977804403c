// SPDX-License-Identifier: Apache-2.0
//
// Copies words. The bindings are as long as the count.

const kLanes = 256u;
const kRun = 8u;  // The words of one invocation.
const kBlock = kLanes * kRun;

@group(0) @binding(0) var<storage> source: array<u32>;
@group(0) @binding(1) var<storage, read_write> destination: array<u32>;

@compute @workgroup_size(kLanes)
fn copy(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = block.x * kBlock + lane;
  let last = arrayLength(&source) - 1;
  // All loads come before the stores, so that they are in flight together.
  var words: array<u32, kRun>;
  for (var i = 0u; i < kRun; i++) {
    words[i] = source[min(first + i * kLanes, last)];
  }
  for (var i = 0u; i < kRun; i++) {
    if first + i * kLanes <= last {
      destination[first + i * kLanes] = words[i];
    }
  }
}

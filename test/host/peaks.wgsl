// SPDX-License-Identifier: Apache-2.0
//
// The most that a device can move and compute, against which benchmark.cc sets the services.

const kSteps = 256u;
// Each step is sixteen multiply-adds on each of sixteen numbers.
const kFlopsPerThread = 2 * 16 * 16 * kSteps;

@group(0) @binding(0) var<storage> source: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> destination: array<vec4u>;
@group(0) @binding(2) var<uniform> factors: vec2f;

@compute @workgroup_size(256)
fn move_bytes(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let at = block.x * 512 + lane;
  let first = source[at];
  let second = source[at + 256];
  destination[at] = first;
  destination[at + 256] = second;
}

fn advance(v: vec4f) -> vec4f {
  let a = factors.xxxx;
  let b = factors.yyyy;
  return fma(fma(fma(fma(v, a, b), a, b), a, b), a, b);
}

@compute @workgroup_size(256)
fn multiply_add(@builtin(global_invocation_id) id: vec3u) {
  var a = f32(id.x) + vec4f(0, 1, 2, 3);
  var b = a + 4;
  var c = a + 8;
  var d = a + 12;
  for (var i = 0u; i < kSteps; i++) {
    a = advance(advance(advance(advance(a))));
    b = advance(advance(advance(advance(b))));
    c = advance(advance(advance(advance(c))));
    d = advance(advance(advance(advance(d))));
  }
  destination[id.x] = bitcast<vec4u>(a + b + c + d);
}

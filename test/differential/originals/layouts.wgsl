// Buffers with padding, matrices and arrays, whole and in parts.
struct Inner { a: vec3f, @size(16) b: u32, m: mat3x2f }
struct Outer { @align(32) first: i32, list: array<Inner, 2>, n: mat2x3f }
struct Tail { count: u32, items: array<vec3u> }
@group(0) @binding(0) var<uniform> given: Outer;
@group(0) @binding(1) var<storage, read_write> kept: Outer;
@group(1) @binding(0) var<storage> tail: Tail;
var<immediate> shift: vec2u;

@compute @workgroup_size(8, 2) fn main(@builtin(global_invocation_id) id: vec3u,
                                       @builtin(num_workgroups) groups: vec3u) {
  kept = given;
  var inner = given.list[id.x];
  inner.m[id.y][shift.x] = given.n[1].z;
  inner.b += tail.items[arrayLength(&tail.items) - groups.x].y;
  kept.list[tail.count] = inner;
  kept.n = transpose(inner.m) * mat2x2f(1, 2, 3, 4);
}

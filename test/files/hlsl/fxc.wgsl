//! case a store after a store and a load is fenced
struct Pair { a: u32, b: u32 }
@group(0) @binding(0) var<storage, read_write> s: Pair;
@compute @workgroup_size(1) fn main() {
  s.a = 1;
  let x = s.a;
  s.b = x;
}
//! run hlsl-fxc
//! check: [fastopt] while
//! check-count 1: void umber_fence() { [branch] if
//! check-count 1: umber_fence();
//! check: s_.Load(0u);
//! check: umber_fence();
//! check: s_.Store(4u, x_);
//! run hlsl
//! check-not: umber_fence

//! case loads and then two stores to each buffer need no fence, except in 5.0
struct Particle { position: vec2f, velocity: vec2f }
@group(0) @binding(0) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(1) var<storage, read_write> previous: array<Particle>;
fn damped(v: vec2f) -> vec2f { return v * 0.5; }
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  let p = particles[id.x];
  previous[id.x] = p;
  particles[id.x].position = p.position + p.velocity;
  particles[id.x].velocity = damped(p.velocity);
}
//! run hlsl-fxc
//! check-not: umber_fence
//! run hlsl-fxc {"hlsl_shader_model":"5.0"}
//! check-count 2: umber_fence();

//! case a composite after a store has one fence
struct Whole { v: vec3u, w: u32, m: mat2x2f }
@group(0) @binding(0) var<storage, read_write> s: Whole;
@compute @workgroup_size(1) fn main() {
  s.v.z = 1;
  s = Whole();
}
//! run hlsl-fxc
//! check-count 1: umber_fence();
//! check: s_.Store(8u, 1u);
//! check: umber_fence();
//! check: s_.Store3(0u,

//! case every store is fenced if a callee names the buffer
@group(0) @binding(0) var<storage, read_write> a: array<u32, 4>;
@group(0) @binding(1) var<storage, read_write> other: u32;
fn first() -> u32 { return a[0]; }
@compute @workgroup_size(1) fn main() {
  a[0] = 1;
  other = first();
  a[1] = 2;
}
//! run hlsl-fxc
//! check-count 2: umber_fence();

//! case every store is fenced if a callee takes a buffer
@group(0) @binding(0) var<storage, read_write> a: array<u32, 4>;
fn put(p: ptr<storage, u32, read_write>) { *p = 1; }
@compute @workgroup_size(1) fn main() { put(&a[0]); }
//! run hlsl-fxc
//! check: umber_fence();
//! check: a_.Store(

//! case a clamp's limit is not a sum
@group(0) @binding(0) var<storage, read_write> a: array<u32>;
@compute @workgroup_size(1) fn main() { a[arrayLength(&a) + 1000] = 1; }
//! run hlsl-fxc
//! check: + 1000u, ~(0u - size_of_a_1() / 4u))
//! run hlsl
//! check: + 1000u, size_of_a_1() / 4u - 1u)

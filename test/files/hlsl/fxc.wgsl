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
//! check: + 1000u, ~(0u - length_3))
//! run hlsl
//! check: + 1000u, length_3 - 1u)

//! case a switch becomes ifs, with its default last and many clauses halved
var<private> n: i32;
@compute @workgroup_size(1) fn main() {
  switch n {
    case 1, 2 { n = 10; break; }
    case 3, default { n = 11; }
    case 4 { n = 12; }
    case 5 { n = 13; }
    case -6 { n = 14; }
  }
}
//! run hlsl-fxc
//! check: int value_1 = n_;
//! check: if (value_1 == 1 || value_1 == 2 || value_1 == 4) {
//! check: if (value_1 == 1 || value_1 == 2) {
//! check: } else if (value_1 == 5) {
//! check: } else if (value_1 == -6) {
//! check: } else {
//! check: n_ = 11;
//! check-not: switch
//! check-not: break

//! case guards stay where a constant may be inlined
var<private> list: array<u32, 4>;
fn f(i: u32) { if i > 0 && i < 4 { list[i] = 12 / i; } }
@compute @workgroup_size(1) fn main() { f(4); }
//! run lowered --target hlsl-fxc --stop-after integer-guards
//! check: list[min(i, 3u)] = 12u / max(i, 1u);
//! run lowered --target hlsl --stop-after integer-guards
//! check: list[i] = 12u / i;

//! case no unsigned difference is a sum
var<private> n: u32;
@compute @workgroup_size(1) fn main() { n = n - 3; n = 4294967295 + n; n = n - n; n = 5 - (n + 1); }
//! run hlsl-fxc
//! check: n_ = ~(2u - n_);
//! check: n_ = ~(0u - n_);
//! check: n_ = ~(~n_ + n_);
//! check: n_ = 5u - (n_ + 1u);

//! case trunc is floor or ceil, in modf and % too
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return modf(trunc(x)).whole % x; }
//! run hlsl-fxc
//! check-count 1: < 0.0f ? ceil(
//! check-not: trunc(

//! case reflect of two components is spelled out for Intel
@fragment fn main(@location(0) v: vec3f) -> @location(0) vec2f {
  return reflect(v.xy, v.yz) + reflect(v, v).xy;
}
//! run hlsl-fxc --device vendor=intel
//! check: + (float2)(-2.0f * dot(
//! check-count 1: reflect(
//! run hlsl-fxc
//! check-count 2: reflect(

//! case a uniform load of an atomic is a plain load
var<workgroup> votes: atomic<u32>;
@compute @workgroup_size(4) fn main() { if workgroupUniformLoad(&votes) == 0 { workgroupBarrier(); } }
//! run hlsl-fxc
//! check: = votes_;
//! check-not: Interlocked

//! case the primitive's index comes before the other generated values
enable primitive_index;
@fragment fn main(@builtin(front_facing) a: bool, @builtin(primitive_index) b: u32,
                  @builtin(position) c: vec4f, @builtin(sample_index) d: u32) {}
//! run hlsl-fxc
//! check: SV_Position
//! check: SV_PrimitiveID
//! check: SV_IsFrontFace
//! check: SV_SampleIndex

//! case an early return becomes a condition on what follows
var<private> n: u32;
fn f() -> u32 {
  if n == 1 { return 1; }
  for (var i = 0u; i < 4; i++) { for (var j = 0u; j < 4; j++) { if n == j { return 2; } } }
  return 3;
}
@compute @workgroup_size(1) fn main() { n = f(); }
//! run lowered --target hlsl-fxc
//! check: _result = 1u;
//! check: } else {
//! check: _result = 2u;
//! check: _returned = true;
//! check: if _returned {
//! check: break;
//! check: if _returned {
//! check: if !_returned {
//! check: return _result;
//! check-count 1: return _

//! case a loop that never repeats is no loop
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  for (var i = n; i < 4; i++) {
    if n == 1 { n = 2; if i == 1 { return; } else if i == 2 { break; } }
    n = 3;
    break;
  }
  n = 4;
}
//! run hlsl-fxc {"disable_loop_bounds":true}
//! check: if (i_ < 4u) {
//! check: if (!(broke_
//! check-not: break
//! check-not: for

//! case a loop keeps only its bare breaks
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  for (var i = 0u; i < 4; i++) {
    if n == 1 { break; }
    if n == 2 { continue; }
    if n == 3 { if i == 1 { continue; } n = 4; break; }
    if n == 5 { n = 6; if i == 2 { continue; } }
    n++;
  }
}
//! run hlsl-fxc
//! check: if (n_ == 1u) {
//! check: break;
//! check: if (!(n_ == 2u)) {
//! check: broke_1 = true;
//! check: if (!continued_2) {
//! check: if (broke_1) {
//! check-count 2: break;
//! check-not: continue;

//! case past some depth, early returns add no more nesting
var<private> n: u32;
@compute @workgroup_size(1) fn main() {
  if n == 1 { return; } if n == 2 { return; } if n == 3 { return; } if n == 4 { return; }
  if n == 5 { return; } if n == 6 { return; } if n == 7 { return; } if n == 8 { return; }
  if n == 9 { return; }
  var sum = 0u;
  let next = n + 1;
  n = next + sum;
}
//! run lowered --target hlsl-fxc
//! check: var sum: u32 = 0u;
//! check: if !_returned {
//! check: let next: u32 = _start;
//! check: if !_returned {

//! case a result that is dropped gets a name, and an if that writes stays a branch
@group(0) @binding(0) var<storage, read_write> n: u32;
fn f() -> u32 { n++; return n; }
@compute @workgroup_size(1) fn main() {
  var x = n;
  if x == 1 { x = 2; }
  if true { if x == 2 { f(); } }
}
//! run hlsl-fxc
//! check: [branch] if (x_ == 2u) {
//! check: uint unused_
//! check-count 1: [branch] if (x
//! check-not: [branch] if (true

//! case a loop that takes a derivative is not to be unrolled
diagnostic(off, derivative_uniformity);
fn slope(x: f32) -> f32 { return dpdx(x); }
@fragment fn main(@location(0) x: f32) -> @location(0) f32 {
  var sum = x;
  for (var i = 0; i < i32(x); i++) { sum += slope(sum); }
  for (var j = 0; j < i32(x); j++) { sum *= x; }
  return sum;
}
//! run hlsl-fxc
//! check: [loop] [fastopt] for (int i_
//! check-count 1: [loop]

//! case stores that surely race get a condition
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
@group(0) @binding(1) var canvas: texture_storage_2d<r32uint, read_write>;
var<private> copy: u32;
fn put(value: u32) { out[1] = value; }
fn fetch(p: ptr<function, u32>) -> u32 { *p = copy; return copy; }
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u,
                                    @builtin(workgroup_id) group: vec3u) {
  copy = id.x;
  var mine = 0u;
  put(fetch(&mine));
  if group.x == 0 { out[2] = out[3]; } else { out[group.x] = mine; }
  for (var i = 0; i < 2; i++) { textureStore(canvas, vec2(i), textureLoad(canvas, vec2(2))); }
}
//! run hlsl-fxc
//! check-count 4: if (everyone_
//! check: SV_GroupIndex
//! check: != 2u;

//! case stores with a place, a condition or a value that FXC accepts get none
@group(0) @binding(0) var<storage, read_write> out: array<u32, 8>;
var<workgroup> count: atomic<u32>;
fn put(value: u32) { out[1] = value; }
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) me: u32,
                                    @builtin(workgroup_id) group: vec3u) {
  out[me] = me;
  out[atomicAdd(&count, 1)] = me;
  out[0] = group.x;
  if me == 0 { put(me); }
  loop { if me < out[2] { break; } out[2] = me + 1; }
}
//! run hlsl-fxc
//! check-not: everyone

//! case workgroup memory holds only scalars and arrays of them
var<workgroup> vectors: array<vec2f, 4>;
var<workgroup> numbers: array<f32, 4>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  vectors[i].y = numbers[i];
}
//! run hlsl-fxc
//! check-count 1: groupshared uint vectors_[8];
//! check-count 1: groupshared float numbers_[4];

//! case unoptimized, FXC must not see that a loop runs once
var<private> total: u32;
fn add_from(first: u32) { for (var i = first; i < 4; i++) { total += i; } }
@compute @workgroup_size(1) fn main() { add_from(3); }
//! run hlsl-fxc --workarounds unoptimized_fxc
//! check: static const bool umber_never
//! check: (i_ < 4u) != bool(umber_never);
//! run hlsl-fxc
//! check-not: umber_never

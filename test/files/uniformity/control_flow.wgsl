//! case the chain from the value to the call
fn wait() {
  workgroupBarrier();  //! error barrier-uniformity: must only be called in uniform control flow
}
fn step() { wait(); }  //! note: this call of 'wait'
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) index: u32) {  //! note: the input 'index'
  let half = index / 2;  //! note: so 'half' may be non-uniform
  var n = 0u;
  n = half;  //! note: so 'n' may be non-uniform after this assignment
  if n == 0 {  //! note: control flow that depends on this
    step();  //! note: this call of 'step'
  }
}

//! case control flow is uniform again after a branch that only falls through
var<private> p: i32;
fn f() {
  if p == 0 { p = 1; }
  switch p { case 0 { break; } default {} }
  loop { if p == 0 { break; } }
  if p == 1 { discard; }
  _ = dpdx(1.0);
}
//! ok

//! case independent failures are each reported, and those of one cause once
var<private> p: i32;
fn early_return() {
  if p == 0 { return; }  //! note: 'p' is writable memory
  _ = dpdx(1.0);  //! error derivative-uniformity
  _ = dpdy(1.0);
}
fn next_iteration() {
  loop {
    workgroupBarrier();  //! error barrier-uniformity
    continuing { break if p == 0; }
  }
}
fn short_circuit() -> bool {
  return p == 0 && dpdx(1.0) > 0;  //! error derivative-uniformity
}
fn return_in_loop() {
  while p == 0 { return; }
  workgroupBarrier();  //! error barrier-uniformity
}

//! case what is unreachable, or runs once, does not count
var<private> p: i32;
fn f() {
  loop {
    workgroupBarrier();
    if p == 0 { break; }
    break;
  }
  return;
  if p == 0 { workgroupBarrier(); }
}
//! ok

//! case filters
diagnostic(warning, derivative_uniformity);
var<private> p: i32;
fn a() { if p == 0 { _ = dpdx(1.0); } }  //! warning derivative-uniformity
@diagnostic(off, derivative_uniformity)
fn b() { if p == 0 { _ = dpdx(1.0); } }
@diagnostic(off, derivative_uniformity)
fn c() { if p == 0 @diagnostic(info, derivative_uniformity) { _ = dpdx(1.0); } }  //! info derivative-uniformity
fn d() {
  loop @diagnostic(off, derivative_uniformity) {
    continuing { break if dpdx(1.0) > 0; }
  }
}
fn e() { _ = dpdx(1.0); }  //! warning derivative-uniformity
@diagnostic(off, derivative_uniformity)
fn the_callers_filter_does_not_count() { if p == 0 { e(); } }

//! case the two scopes
enable subgroups;
@compute @workgroup_size(64)
fn main(@builtin(subgroup_id) id: u32, @builtin(subgroup_invocation_id) lane: u32,
        @builtin(workgroup_id) group: vec3u) {
  if id == 0 { _ = subgroupAdd(1); }
  if subgroupAdd(1) == 0 { _ = subgroupElect(); }
  if group.x == 0 { workgroupBarrier(); }
  if id == 0 { workgroupBarrier(); }  //! error barrier-uniformity
  if subgroupElect() { _ = subgroupAdd(1); }  //! error subgroup-uniformity
  _ = subgroupShuffleUp(1, lane);  //! error subgroup-uniformity: this argument
}

//! case memory
@group(0) @binding(0) var<storage> fixed: array<u32>;
@group(0) @binding(1) var<storage, read_write> changing: array<u32>;
@group(0) @binding(2) var image: texture_storage_2d<r32uint, read_write>;
var<workgroup> counter: atomic<u32>;
var<workgroup> tile: array<u32, 4>;
fn f() {
  if fixed[0] == arrayLength(&changing) + textureDimensions(image).x { workgroupBarrier(); }
  if workgroupUniformLoad(&tile[0]) == 0 { workgroupBarrier(); }
  if fixed[changing[0]] == 0 { workgroupBarrier(); }  //! error barrier-uniformity
  if atomicLoad(&counter) == 0 { workgroupBarrier(); }  //! error barrier-uniformity
  if textureLoad(image, vec2(0)).x == 0 { workgroupBarrier(); }  //! error barrier-uniformity
  _ = workgroupUniformLoad(&tile[tile[0]]);  //! error barrier-uniformity: this argument
}

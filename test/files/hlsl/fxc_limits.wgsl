//! case the nesting of a callee adds to its caller's
@group(0) @binding(0) var<storage, read_write> out: u32;
fn inner(k: u32) {
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 1 { out = 1; } //! error unsupported: FXC nests no more than 64
  }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
}
@compute @workgroup_size(1) fn main() {
  let k = out;
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  inner(k);
  }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
}
//! run hlsl-fxc

//! case FXC flattens deep branches that write nothing, and drops those that are never taken
@group(0) @binding(0) var<storage, read_write> out: u32;
override debug = false;
@compute @workgroup_size(1) fn main() {
  let k = out;
  var n = 0u;
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { if k > 0 { 
  out = 1; if k > 1 { n = 1; } if debug { out = 2; }
  }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
  out = n;
}
//! run hlsl-fxc

//! case each call takes registers of its own
struct Pair { a: u32, m: mat2x2f }
var<private> kept: array<u32, 100>;
fn f(k: u32) -> u32 {
  var list: array<Pair, 666>; //! error unsupported: FXC has 4096 registers
  return list[k].a;
}
@compute @workgroup_size(1) fn main() { kept[f(f(0))] = 1; }
//! run hlsl-fxc

//! case an array with only constant indices takes no more than it uses
var<private> big: array<u32, 5000>;
var<private> small: array<u32, 4000>;
@compute @workgroup_size(1) fn main() { small[big[7]] = 1; }
//! run hlsl-fxc

//! case a derivative of a writable buffer, through a call, a pointer, a branch and a loop
struct Surface { id: u32, uv: vec2f }
@group(0) @binding(0) var<storage, read_write> drift: vec2f;
fn shift(s: ptr<function, Surface>) { if drift.x > 0 { s.uv.y = 1; } }
fn uv_of(s: Surface) -> vec2f { return s.uv; }
@fragment fn main(@location(0) at: vec2f) -> @location(0) vec2f {
  var s = Surface(0, at);
  var sum = at;
  for (var i = 0; i < 2; i++) {
    sum += dpdx(uv_of(s)); //! error unsupported: no operand of 'dpdx'
    shift(&s);
  }
  return sum;
}
//! run hlsl-fxc

//! case a sample at the result of an atomic
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var<storage, read_write> count: atomic<u32>;
@fragment fn main(@location(0) at: vec2f) -> @location(0) vec4f {
  var list = array(at, at);
  list[1].x = f32(atomicAdd(&count, 1));
  if at.x > 0 { list = array(at, at); }
  return textureSample(t, s, list[1]); //! error unsupported: no operand of 'textureSample'
}
//! run hlsl-fxc

//! case other components, sizes, values that are overwritten and dead code are free of it
struct Surface { tint: vec4f, uv: vec2f }
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
@group(0) @binding(2) var<storage, read_write> tints: array<vec4f>;
override debug = false;
@fragment fn main(@location(0) at: vec2f) -> @location(0) vec4f {
  let surface = Surface(tints[0], at * f32(arrayLength(&tints)));
  var v = vec4(surface.uv, surface.tint.xy) * 2;
  var color = textureSample(t, s, v.xy) * v;
  if debug { color = dpdx(color); }
  v = at.xyxy;
  return color + fwidth(v) + textureSampleLevel(t, s, color.xy, 0);
}
//! run hlsl-fxc

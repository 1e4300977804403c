//! case the author's code comes back, unfolded
enable f16;
diagnostic(off, derivative_uniformity);
const size = 2 * (1 + 1);
alias Row = array<f32, size>;
struct Light { @align(16) row: Row }
fn sum(p: ptr<function, Light>) -> f32 {
  var total = 0x1p1f;
  for (var i = 0; i < size; i++) { total += p.row[i] - -(*p).row[0]; }
  loop { continuing { break if (total > 1); } }
  switch size { case 1, default: {} }
  if total < 0 { return 0; } else if total < 1 { _ = 1h; } else {}
  return total;
}
//! run wgsl
//! check: enable f16;
//! check: diagnostic(off, derivative_uniformity);
//! check: const size = 2 * (1 + 1);
//! check: alias Row = array<f32, size>;
//! check: @align(16) row: Row,
//! check: var total = 0x1p1f;
//! check: for (var i = 0; i < size; i++) {
//! check: total += p.row[i] - -(*p).row[0];
//! check: break if total > 1;
//! check: case 1, default {}
//! check: } else if total < 1 {

//! case minified tokens stay apart
fn f(x: i32, p: ptr<function, i32>) -> i32 { return x - -x / *p; }
//! run wgsl {"minify":true}
//! check: fn a(b:i32,c:ptr<function,i32>)->i32{return b- -b/ *c;}

//! case renaming keeps what the host names, and what is predeclared
override a = 1.0;
@id(3) override gain = 1.0;
struct Result { fract: f32, whole: f32 }
@fragment fn b() -> @location(0) f32 {
  let low = min(a, gain);
  let min = Result(modf(low).whole, low);
  return -(min.whole);
}
//! run wgsl {"rename_all":true}
//! check: override a = 1.0;
//! check: @id(3) override c = 1.0;
//! check: struct d {
//! check: fn b()
//! check: let e = min(a, c);
//! check: let f = d(modf(e).whole, e);
//! check: return -(f.d);

//! case an entry point keeps only what it reaches
const count = 4;
const unused = 1;
alias Words = array<u32, count>;
@group(0) @binding(1) var<storage, read_write> words: Words;
@compute @workgroup_size(1) fn first() { words[0] = 1; }
@compute @workgroup_size(unused) fn second() {}
//! run wgsl {"entry_point":"first","entry_point_name":"start","bindings":[{"source":{"group":0,"binding":1},"target":{"group":2,"binding":5}}]}
//! check: const count = 4;
//! check: @group(2) @binding(5) var<storage, read_write> words: Words;
//! check: fn start()
//! check-not: unused
//! check-not: second

//! case overrides that are given become constants
override least: i32;
@id(7) override largest: f32;
override on = false;
override later = least + 1;
//! run wgsl {"overrides":{"least":-2147483648,"7":3.4028234663852886e38,"on":1}}
//! check: const least = ~2147483647i;
//! check: const largest = 3.402823466e+38f;
//! check: const on = true;
//! check: override later = least + 1;

//! case a value that makes the module invalid
override divisor: i32;
fn f(a: i32) -> i32 { return a / divisor; }
//! run wgsl {"overrides":{"divisor":0}}
//! error invalid-substitution: zero

//! case a name that is no name
@compute @workgroup_size(1) fn main() {}
//! run wgsl {"entry_point_name":"a(){} fn b"}
//! error invalid-option nowhere: identifier
//! run wgsl {"entry_point_name":"loop"}
//! error invalid-substitution nowhere: identifier
//! run wgsl {"entry_point_name":"1st"}
//! error invalid-substitution nowhere: identifier

//! case a name that is taken
fn helper() {}
@compute @workgroup_size(1) fn main() { helper(); }
//! run wgsl {"entry_point_name":"helper"}
//! error invalid-substitution: already declared

//! case a binding past the greatest i32
@group(0) @binding(1) var<uniform> u: i32;
//! run wgsl {"bindings":[{"source":{"group":0,"binding":1},"target":{"group":0,"binding":4294967295}}]}
//! check: @binding(4294967295u)

//! case what an override made concrete stays so
override flip: bool;
override n: u32;
const steps = array(vec2(1, 2), vec2(3, 4));
const typed = array(1f, 2f);
var<workgroup> tile: array<u32, 1 << n>;
fn f() {
  let a = u32(select(-1, 1, flip));
  let b = (1 << n) + 2147483647;
  let c = steps[n].x;
  let d = array(frexp(1.5), frexp(2.5))[n].fract;
  let e = typed[n] + f32(1u << n) + f32(1i << n);
}
//! run wgsl {"overrides":{"flip":0,"n":1}}
//! check: array<u32, (1 << n) * 1i>;
//! check: let a = u32(select(-1, 1, flip) * 1i);
//! check: let b = (1 << n) * 1i + 2147483647;
//! check: let c = (steps[n] * 1i).x;
//! check: let d = array(frexp(1.5), frexp(2.5))[n].fract * 1.0f;
//! check: let e = typed[n] + f32(1u << n)
//! run wgsl
//! check-not: * 1

//! case attributes with names, rare statements, and floats that are given
enable f16;
override gain: f32;
override bias: f16;
@diagnostic(off, derivative_uniformity)
@fragment fn main(@location(0) @interpolate(linear, centroid) x: f32) {
  const_assert (1 < 2);
  discard;
}
//! run wgsl {"overrides":{"gain":0.1,"bias":-0.5}}
//! check: const gain = 0.1f;
//! check: const bias = -0.5h;
//! check: @diagnostic(off, derivative_uniformity) @fragment
//! check: @interpolate(linear, centroid) x: f32
//! check: const_assert 1 < 2;
//! check: discard;

//! case attributes
@group(0) var<private> a: u32;  //! error misplaced-attribute: not on a variable in this address space
@group(0) @group(0) @binding(0) var b: sampler;  //! error duplicate-attribute: '@group' is given twice
@group(0) var c: sampler;  //! error missing-attribute: needs '@binding'
@group(-1) @binding(0) var d: sampler;  //! error invalid-attribute-value: at least 0, not -1
@id(65536) override e = 1;  //! error invalid-attribute-value: at most 65535
@must_use fn f() {}  //! error misplaced-attribute: a function that returns a value
fn g(@location(0) x: f32) {}  //! error misplaced-attribute: not an entry point
@fragment @workgroup_size(1) fn h() {}  //! error misplaced-attribute: a '@compute' function
@fragment @compute fn i() {}  //! error duplicate-attribute: already '@fragment'
@compute fn j() {}  //! error missing-attribute: needs '@workgroup_size'
@compute @workgroup_size(1u, 2i) fn k() {}  //! error type-mismatch: a workgroup size
@compute @workgroup_size(8, 0) fn l() {}  //! error invalid-attribute-value: at least 1

//! case subgroup sizes
enable subgroup_size_control;
@compute @workgroup_size(24) @subgroup_size(12) fn f() {}  //! error invalid-attribute-value: power of 2

//! case IO attributes suit their types
struct S {
  @builtin(position) a: vec3f,  //! error invalid-io-type: must be of type 'vec4<f32>'
  @location(0) b: bool,  //! error invalid-io-type: not 'bool'
  @location(1) @interpolate(flat, center) c: f32,  //! error invalid-interpolation: 'first' or 'either'
  @location(2) @invariant d: f32,  //! error misplaced-attribute: needs '@builtin(position)'
  @interpolate(linear) e: f32,  //! error misplaced-attribute: needs '@location'
}
@vertex fn f() -> S { return S(); }

//! case IO suits its stage
struct Inner { @location(5) a: f32 }
struct In {
  plain: f32,  //! error missing-attribute: needs '@location' or '@builtin'
  inner: Inner,  //! error invalid-io: cannot hold another structure
  @builtin(vertex_index) index: u32,  //! error invalid-io: not an input of a fragment shader
  @location(0) id: u32,  //! error invalid-interpolation: needs '@interpolate(flat)'
  @location(100) far: f32,
  @builtin(position) position: vec4f,
}
@fragment fn f(
  values: In,  //! note: its structure is an input of 'f'
  @location(0) near: f32,  //! error duplicate-io: '@location(0)' is already taken
  @location(100) far: f32,  //! error duplicate-io: '@location(100)' is already taken
  @builtin(position) again: vec4f,  //! error duplicate-io: 'position' is already an input
) {}
@vertex fn v() -> @location(0) vec4f { return vec4f(); }  //! error missing-position: 'v'
@compute @workgroup_size(1) fn c(@location(0) x: f32) {}  //! error invalid-io: only '@builtin' inputs
@compute @workgroup_size(1) fn r() -> u32 { return 0; }  //! error invalid-io: cannot return a value

//! case dual-source blending
enable dual_source_blending;
struct Good { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
struct Lone { @location(0) @blend_src(0) a: vec4f }  //! error invalid-blend-source: '@location(0) @blend_src(1)'
struct Mixed {
  @location(0) @blend_src(0) a: vec4f,
  @location(0) @blend_src(1) b: vec4i,  //! error invalid-blend-source: of one type
}
struct Extra {
  @location(0) @blend_src(0) a: vec4f,
  @location(0) @blend_src(1) b: vec4f,
  @location(1) c: vec4f,  //! error invalid-blend-source: the only locations
}
@fragment fn f() -> Good { return Good(); }

//! case primitive_index and depth modes
enable primitive_index;
@fragment fn f(@builtin(primitive_index) i: u32) -> @builtin(frag_depth, greater) f32 { return f32(i); }
@vertex fn v(@builtin(primitive_index) i: u32) -> @builtin(position) vec4f { return vec4f(); }
//! error invalid-io: not an input of a vertex shader
@fragment fn g(@builtin(primitive_index) i: i32) {}  //! error invalid-io-type: must be of type 'u32'
@fragment fn h() -> @builtin(primitive_index) u32 { return 0; }  //! error invalid-io: not an output

//! case a builtin in the wrong stage
@group(0) @binding(0) var t: texture_2d<f32>;
@group(0) @binding(1) var s: sampler;
fn inner() -> vec4f {
  return textureSample(t, s, vec2f());  //! error wrong-stage: 'textureSample' cannot be used in a vertex shader
  //! note: 'textureSampleLevel' needs no derivatives
}
fn outer() -> vec4f { return inner(); }  //! note: 'inner' is called by 'outer' here
@fragment fn fine() -> @location(0) vec4f { return outer(); }
@vertex fn main() -> @builtin(position) vec4f {  //! note: 'main' is a vertex entry point
  return outer();  //! note: 'outer' is called by 'main' here
}

//! case statements and variables in the wrong stage
var<workgroup> w: u32;
@group(0) @binding(0) var<storage, read_write> b: u32;
@group(0) @binding(1) var t: texture_storage_2d<r32uint, write>;
@compute @workgroup_size(1) fn c() { discard; }  //! error wrong-stage: 'discard' cannot be used in a compute
@fragment fn f() {
  _ = &w;  //! error wrong-stage: the workgroup variable 'w'
  workgroupBarrier();  //! error wrong-stage: 'workgroupBarrier'
}
@vertex fn v() -> @builtin(position) vec4f {
  _ = false && b == 0;  //! error wrong-stage: the read_write storage buffer 'b'
  _ = t;  //! error wrong-stage: the writable storage texture 't'
  return vec4f();
}

//! case only one shader's resources can clash
@group(1) @binding(2) var a: sampler;
@group(1) @binding(2) var b: sampler;  //! error binding-clash: 'both' uses both 'a' and 'b', which share @group(1) @binding(2)
var<immediate> c: u32;
var<immediate> d: u32;  //! error immediate-clash: 'both' uses two immediate variables, 'c' and 'd'
@group(0) @binding(0) var e: sampler;
fn use_b() { _ = b; _ = d; }
@fragment fn first() { _ = a; _ = c; _ = e; }
@fragment fn second() { use_b(); }
@fragment fn both() { _ = a; _ = c; use_b(); }

//! case too many inputs
struct Big {
  @location(0) m0: f32, @location(1) m1: f32, @location(2) m2: f32, @location(3) m3: f32,
  @location(4) m4: f32, @location(5) m5: f32, @location(6) m6: f32, @location(7) m7: f32,
  @location(8) m8: f32, @location(9) m9: f32, @location(10) m10: f32, @location(11) m11: f32,
  @location(12) m12: f32, @location(13) m13: f32, @location(14) m14: f32, @location(15) m15: f32,
}
@fragment fn f(
  a: Big, b: Big, c: Big, d: Big, e: Big, f: Big, g: Big, h: Big,
  i: Big, j: Big, k: Big, l: Big, m: Big, n: Big, o: Big,
  p: Big,  //! error io-limit: more than 255 inputs
) {}

//! case inputs and outputs that do not suit their attributes
enable clip_distances, dual_source_blending;
struct Clipped {
  @builtin(clip_distances) planes: array<f32, 9>,  //! error invalid-io-type: 1 to 8 'f32'
}
struct Blended {
  @location(0) @blend_src(0) a: vec4f,  //! error invalid-io: only for the outputs of a fragment
  @location(0) @blend_src(1) b: vec4f,  //! error invalid-io: only for the outputs of a fragment
}
@fragment fn blended(input: Blended) {}
@fragment fn both(@location(0) @builtin(position) p: vec4f) {}  //! error invalid-io: cannot have both

//! case a misplaced attribute says where it belongs
@align(4) var<private> a = 1;  //! error misplaced-attribute: belongs on a structure member
@group(0) var<private> b = 1;  //! error misplaced-attribute: belongs on a uniform buffer
@vertex var<private> c = 1;  //! error misplaced-attribute: belongs on a function,
@const fn d() {}  //! error misplaced-attribute: belongs on a builtin function
@diagnostic(off, a.b) var<private> e = 1;  //! error misplaced-attribute: a control flow statement
@id(1) var<private> f = 1;  //! error misplaced-attribute: belongs on an 'override'
@subgroup_size(4) fn g() {}  //! error misplaced-attribute: belongs on a '@compute' function

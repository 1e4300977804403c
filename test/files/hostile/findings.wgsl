//! case a number where a pointer is wanted
fn f(p: ptr<function, i32>) {}
fn g() {
  f(vec4(1i));  //! error type-mismatch: the argument for 'p'
}

//! case the location for the pixel's centre is taken by a shader that has no use for the centre
@fragment fn main(@location(0) @interpolate(flat) i: u32) -> @location(0) u32 { return i; }
//! run spvasm {"pixel_center_location": 0}
//! error invalid-option nowhere: 'pixel_center_location' is a location that the shader uses

//! case the location for the pixel's centre is taken
struct Varyings { @builtin(position) position: vec4f, @location(0) shade: f32 }
@vertex fn main() -> Varyings { return Varyings(); }
//! run spvasm {"pixel_center_location": 0}
//! error invalid-option nowhere: 'pixel_center_location' is a location that the shader uses

//! case an array view of a structure that has no valid member
struct S { a: nope }  //! error unknown-name: nope
@group(0) @binding(0) var<storage> b: buffer;
fn f() { let p = bufferArrayView<array<S>>(&b, 0, 16); }

//! case the length of a sized buffer is no constant index, even where nothing clamps it
var<workgroup> small: buffer<20>;
var<private> x: u32;
@compute @workgroup_size(1) fn main() { x = vec2(x)[bufferLength(&small)]; }
//! run spvasm --disable-robustness
//! check: OpVectorExtractDynamic

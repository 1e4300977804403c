// What is left after a syntax error is still checked, and what was lost causes no more errors.

//! case type_errors_beside_syntax_errors
fn f(x: f32) -> f32 {
  float y = x;  //! error syntax: found 'y'
  let z = x > 0 ? y : 1.0;  //! error syntax: found '?'
  let n = normalise(vec2(y, z));  //! error unknown-name: did you mean 'normalize'
  let k: i32 = 1.5  //! error type-mismatch: must be of type 'i32'
  //! error missing-semicolon: expected ';'
  return y + z;
}

//! case lost_declarations
layout(binding = 0) uniform Block { mat4 mvp; };  //! error reserved-word: 'layout'
float square(float x) { return x * x; }  //! error syntax: found 'float'
struct Light { a: f32; b: f32; }  //! error syntax: found ';'
@fragmnet fn main() -> @location(0) vec4f { return vec4f(); }  //! error unknown-attribute: fragment
fn f(light: Light) -> f32 { return square(light.b) * mvp[0][0]; }
const c: u32 = -1;  //! error unrepresentable-value: -1

//! case a_declaration_without_its_keyword
fn f() -> f32 {
  x: f32 = 1;  //! error syntax: found ':'
  //! note: starts with 'let'
  return x;
}

//! case lost_jumps
fn f(x: bool) -> i32 {
  loop { if (x) break; }  //! error syntax: expected '{'
}
fn g() -> i32 {
  return +1;  //! error syntax: found '+'
}

//! case a_lost_function_hides_a_builtin
fn mix(a: f32 b: f32) -> f32 { return a; }  //! error syntax: found 'b'
fn f() -> f32 { return mix(1, 2); }

//! case a_stray_brace_stops_at_syntax
fn f() {
  if true { } }
  var x = 1;
}  //! error syntax: found '}'

//! case a_faulty_directive_stops_at_syntax
enable f61;  //! error unknown-extension: 'f61'
var<private> x: f16;

//! case uniformity_beside_type_errors
var<private> varying_value: bool;
fn flawed() -> i32 { return 1.5; }  //! error type-mismatch: must be of type 'i32'
fn calls_flawed() { if flawed() == 1 && varying_value { workgroupBarrier(); } }
fn sound() {
  if varying_value { workgroupBarrier(); }  //! error barrier-uniformity: uniform control flow
}

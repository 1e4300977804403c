//! case the preprocessor
#define N 4  //! error preprocessor: declare a 'const'
#version 450  //! error preprocessor

//! case types before names
float scale = 2.0;  //! error syntax
//! fix: var<private> scale: f32
vec3 shade(float x) { return vec3(x); }  //! error syntax
//! note: 'fn shade(...) -> vec3<f32>'
fn f(uint2 size) {}  //! error syntax
//! fix: size: vec2<u32>
const int n = 1;  //! error syntax
//! fix: n: i32
fn g() {
  int x = 1;  //! error syntax
  //! fix: var x: i32
  let y = (float)x;  //! error syntax
  //! note: write 'f32(...)'
}

//! case expressions
fn f(a: bool) {
  var b = a ? 1 : 2;  //! error syntax
  //! note: select(if_false, if_true, condition)
  let c = b++;  //! error syntax
  //! note: are statements
  let d = b--;  //! error syntax
  //! note: are statements
  let e = b as f32;  //! error reserved-word
  //! note: a conversion is a call
  let g = [1, 2];  //! error syntax
  //! note: array(1, 2)
  let h = {1, 2};  //! error syntax
}

//! case statements
fn f(a: bool) {
  if (a) return;  //! error syntax
  //! note: needs braces
  if a = true {}  //! error syntax
  //! fix: ==
  do {} while (a);  //! error reserved-word
  //! note: break if
  retrun a;  //! error syntax
  //! fix: return
  switch 1 { case 1: f(a); break; default: break; }  //! error syntax
  //! note: body of a case
}

//! case declarations
let a = 1;  //! error syntax
//! fix: const
struct S { a: f32; @size(8) b: f32; }  //! error syntax
//! fix: ,
function f() {}  //! error syntax
//! fix: fn
fn g(): i32 { return 1; }  //! error syntax
//! note: follows '->'

//! case a long name is cut between characters
const a = 1 aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaéééé;  //! error syntax: found 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'

//! case any order
fn first() -> Later { return Later(second() + size); }
fn second() -> Count { return 1; }
alias Count = u32;
struct Later { count: Count }
const size = 2;
//! ok

//! case independent errors all appear, and no others
fn f(v: vec3f) -> f32 {
  let a: i32 = 1.5;  //! error type-mismatch: the initializer of 'a' must be of type 'i32'
  let b = normalise(v);  //! error unknown-name: unknown function 'normalise'; did you mean 'normalize'?
  //! fix: normalize
  let c = b.x + b.nonsense + f32(a);
  let d: u32 = a;  //! error type-mismatch: must be of type 'u32', not 'i32'
  //! fix: u32(a)
  return c * f32(d) + b[9];
}

//! case an unknown name is reported once in a function
fn f() -> f32 {
  let colour = 1.0;
  let a = color;  //! error unknown-name: did you mean 'colour'?
  return a + color;
}

//! case suggestions fit the place
struct Light { power: f32 }
const light = 1;
fn f(a: Ligth) {  //! error unknown-name: unknown type 'Ligth'; did you mean 'Light'?
  _ = ligth;  //! error unknown-name: unknown name 'ligth'; did you mean 'light'?
  _ = True;  //! error unknown-name: did you mean 'true'?
}
var<workgrop> w: u32;  //! error unknown-name: did you mean 'workgroup'?
@group(0) @binding(0) var t: texture_storage_2d<rgba8unrom, write>;  //! error unknown-name: did you mean 'rgba8unorm'?

//! case habits
fn f(a: float3, b: uvec2, m: mat4) {
  //! error unknown-name: did you mean 'vec3f'?
  //! error unknown-name: did you mean 'vec2u'?
  //! error unknown-name: did you mean 'mat4x4f'?
  _ = lerp(0.0, 1.0, 0.5);  //! error unknown-name: did you mean 'mix'?
  _ = float(1);  //! error unknown-name: did you mean 'f32'?
  _ = asuint(1.0);  //! error unknown-name: did you mean 'bitcast<u32>'?
  _ = mul(m, a);  //! error unknown-name: write 'a * b'
  gl_Position = vec4f();  //! error unknown-name: '@builtin(position)'
}
fn g() -> void {}  //! error unknown-name: leave out the return type
var<threadgroup> t: u32;  //! error unknown-name: did you mean 'workgroup'?

//! case members
struct Camera { position: vec3f }
@group(0) @binding(0) var<storage> list: array<u32>;
fn f(c: Camera) {
  _ = c.positon;  //! error unknown-member: did you mean 'position'?
  //! fix: position
  _ = c.zoom;  //! error unknown-member: 'Camera' has no member 'zoom'
  _ = modf(1.5).integer;  //! error unknown-member: has no member 'integer'
  //! note: its members are 'fract' and 'whole'
  _ = list.length;  //! error unknown-member: has no member 'length'
  //! note: 'arrayLength(&list)'
  _ = c.position.w;  //! error invalid-swizzle: it has only 'xyz', or 'rgb'
  _ = c.position.xg;  //! error invalid-swizzle: cannot be mixed
  _ = c.position.st;  //! error invalid-swizzle: its letters are
  _ = c.position.xxxxx;  //! error invalid-swizzle: at most 4 letters
}

//! case a declaration hides a predeclared name
fn f(a: f32) -> f32 {
  let min = 1.0;
  //! note: this declaration hides the predeclared 'min'
  return min(a, 2.0);  //! error wrong-kind-of-name: 'min' is a 'let', not a function
}

//! case the wrong kind of name
struct S { a: u32 }
fn g() {}
fn f() {
  _ = S;  //! error wrong-kind-of-name: 'S' is a structure, not a value
  _ = read;  //! error wrong-kind-of-name: 'read' is an access mode, not a value
  var a: g;  //! error wrong-kind-of-name: 'g' is a function, not a type
  var b: array<4>;  //! error wrong-kind-of-name: expected a type
}

//! case redeclarations
fn f(a: i32) {}  //! note: the first declaration is here
fn f(a: f32) {}  //! error redeclaration: functions cannot be overloaded
struct S {
  a: u32,
  a: u32,  //! error redeclaration: 'S' already has a member 'a'
}

//! case a structure too large to scan
struct S {
  a: u32, b: u32, c: u32, d: u32, e: u32, f: u32, g: u32, h: u32, i: u32, j: u32, k: u32, l: u32,
  m: u32, n: u32, o: u32, p: u32, q: u32, r: u32, s: u32, t: u32, u: u32, v: u32, w: u32, x: u32,
  last: f32,
  b: u32,  //! error redeclaration: already has a member 'b'
}
fn f(s: S) -> f32 { return s.last; }

//! case recursion
fn ping() -> u32 {  //! error recursion: 'ping' calls itself
  return pong();  //! note: 'ping' calls 'pong' here
}
fn pong() -> u32 {
  return ping() + 1;  //! note: 'pong' calls 'ping' here
}

//! case cycles
const a = b + 1;  //! error cyclic-declaration: 'a' is defined in terms of itself
const b = a;
struct Node { next: array<Node, 1> }  //! error cyclic-declaration: 'Node'
alias A = A;  //! error cyclic-declaration: 'A'

//! case a local out of its scope
fn f() -> i32 {
  for (var i = 0; i < 4; i++) {}  //! note: its scope runs from after this declaration
  let early = late;  //! error unknown-name: 'late' is not in scope here
  let late = 1;
  return i;  //! error unknown-name: 'i' is not in scope here
}

//! case a long cycle is cut short
const c0 = c1;  //! error cyclic-declaration: 'c0'
const c1 = c2; const c2 = c3; const c3 = c4; const c4 = c5; const c5 = c6;
const c6 = c7; const c7 = c8; const c8 = c9; const c9 = c10; const c10 = c11;
const c11 = c12; const c12 = c13; const c13 = c14; const c14 = c15; const c15 = c16;
const c16 = c17;  //! note: the cycle goes on through 3 more declarations
const c17 = c18; const c18 = c19;
const c19 = c0;  //! note: 'c19' uses 'c0' here

//! case an access mode from another language
@group(0) @binding(0) var<storage, rw> data: u32;  //! error unknown-name: did you mean 'read_write'?

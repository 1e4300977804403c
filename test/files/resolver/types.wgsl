//! case template lists
alias A = vec3;  //! error template-arguments: 'vec3' takes 1 template argument, as in 'vec3<f32>'
alias B = vec3f<f32>;  //! error template-arguments: 'vec3f' takes no template arguments
alias C = array<u32, 1, 2>;  //! error template-arguments: at most 2
alias D = ptr<function>;  //! error template-arguments: at least 2

//! case components
override n = 4;
alias A = vec2<vec2f>;  //! error invalid-component-type: must be scalars
alias B = mat2x2<i32>;  //! error invalid-component-type: must be 'f32' or 'f16'
alias C = atomic<f32>;  //! error invalid-component-type: must hold 'i32' or 'u32'
alias D = texture_2d<bool>;  //! error invalid-component-type: sampled type
alias E = array<sampler, 2>;  //! error invalid-component-type: is not a plain type
alias F = array<array<u32>, 2>;  //! error invalid-component-type: has no fixed size
struct G { a: array<u32, n> }  //! error invalid-component-type: is sized by an override
struct H { a: array<u32>, b: u32 }  //! error invalid-component-type: only the last member

//! case counts
alias A = array<u32, 0>;  //! error invalid-count: must be greater than 0, not 0
alias B = array<u32, 1.0>;  //! error type-mismatch: must be of type 'i32' or 'u32'
fn f(n: u32) {  //! note: 'n' is a parameter
  var a: array<u32, n + 1>;  //! error not-constant: a const- or override-expression
}

//! case only the same override gives the same array type
override n = 4;
var<workgroup> plain: array<u32, n>;
var<workgroup> bracketed: array<u32, (n)>;
fn take(p: ptr<workgroup, array<u32, n>>) {}
fn f() {
  take(&plain);
  take(&bracketed);  //! error type-mismatch: the argument for 'p'
}

//! case a faulty member leaves the others usable
struct S { a: flaot, b: u32 }  //! error unknown-name: unknown type 'flaot'
@group(0) @binding(0) var<uniform> s: S;
fn f() -> S {
  let copy = s;
  let wrong: f32 = copy.b;  //! error type-mismatch: not 'u32'
  return S(copy.a * 2, 1);
}

//! case the largest type
alias Largest = array<u32, 0x3fffffff>;
alias TooLarge = array<u32, 0x40000000>;  //! error type-size-limit: more than 4294967295 bytes
struct Twice { a: Largest, b: Largest }  //! error type-size-limit: more than 4294967295 bytes

//! case store types
struct Settings {
  scale: f32,
  on: bool,  //! note: the member 'on' has type 'bool'
}
override n = 4;
@group(0) @binding(0) var<uniform> a: array<Settings, 2>;  //! error invalid-store-type: 'bool' is not host-shareable
@group(0) @binding(1) var<storage> b: atomic<u32>;  //! error invalid-store-type: cannot be in 'storage, read'
@group(0) @binding(2) var<uniform> c: array<u32>;  //! error invalid-store-type: runtime-sized
var<private> d: array<u32, n>;  //! error invalid-store-type: sized by an override
var<private> e: sampler;  //! error invalid-store-type: with no address space
var<immediate> g: array<u32, 2>;  //! error invalid-store-type: cannot hold arrays
fn f() {
  var x = 1;
  var p = &x;  //! error invalid-store-type: a pointer cannot be stored
}

//! case address spaces and access modes
var a: u32;  //! error invalid-address-space: as in 'var<private>'
var<function> b: u32;  //! error invalid-address-space: in a function
var<private, read> c: u32;  //! error invalid-access-mode: only 'storage'
@group(0) @binding(0) var<storage, write> d: u32;  //! error invalid-access-mode: did you mean 'read_write'?
fn f() {
  var<workgroup> e: u32;  //! error invalid-address-space: at module scope
  a = b + c + d + e;
}

//! case layout attributes
struct S {
  @align(12) a: u32,  //! error invalid-attribute-value: power of 2
  @align(8) b: vec4f,  //! error invalid-layout: less than 16
  @size(8) c: vec3f,  //! error invalid-layout: less than 12
  @size(16) d: array<u32>,  //! error invalid-layout: runtime-sized
}

//! case wide atomics live in storage alone
enable atomic_vec2u_min_max;
struct Inner { depth: atomic<vec2u> }
struct Outer { count: atomic<u32>, inner: array<Inner, 2> }
@group(0) @binding(0) var<storage, read_write> fine: Outer;
var<workgroup> wrong: Outer;  //! error invalid-store-type: 'atomic<vec2

//! case buffers
override n = 16;
@group(0) @binding(0) var<storage> any_size: buffer;
@group(0) @binding(1) var<uniform> sized: buffer<64>;
var<workgroup> scratch: buffer<n>;
fn smaller(p: ptr<uniform, buffer<32>>) -> u32 { return *bufferView<u32>(p, 0); }
fn of_any_size(p: ptr<workgroup, buffer>) -> u32 { return bufferLength(p); }
fn first(p: ptr<uniform, array<u32>>) -> u32 { return p[0]; }
fn f() -> u32 {
  return smaller(&sized) + of_any_size(&scratch) + first(bufferView<array<u32>>(&sized, 0));
}
//! ok

//! case faulty buffers
override n = 16;
alias Odd = buffer<6>;  //! error invalid-count: a multiple of 4
alias Nested = array<buffer<4>, 2>;  //! error invalid-component-type: is not a plain type
@group(0) @binding(0) var<uniform> a: buffer;  //! error invalid-store-type: runtime-sized
@group(0) @binding(1) var<storage> b: buffer<n>;  //! error invalid-store-type: sized by an override
var<private> c: buffer<4>;  //! error invalid-store-type: a buffer lives only in
@group(0) @binding(2) var<storage> d: buffer<16>;
fn larger(p: ptr<storage, buffer<32>>) {}
fn f() {
  larger(&d);  //! error type-mismatch: the argument for 'p'
  let p: ptr<storage, buffer> = &d;  //! error type-mismatch: the initializer of 'p'
  _ = d;  //! error not-constructible: a value read from memory
}

//! case with f16 a buffer may end on a half word
enable f16;
alias Odd = buffer<6>;
//! ok

//! case a variable uses the overrides in the count of its alias
override rows: u32;
override columns: u32;
alias Tile = array<u32, rows * columns>;
alias Same = Tile;
fn fill(tile: ptr<workgroup, Tile>) { tile[0] = 1; }
var<workgroup> shared_tile: Same;
@compute @workgroup_size(1) fn main() { fill(&shared_tile); }
//! run glsl {"overrides": {"rows": 3, "columns": 5}}
//! check: [15]

//! case what a variable cannot hold
fn f(t: texture_2d<f32>) {
  var n = 1;
  var p = &n;  //! error invalid-store-type: a pointer cannot be stored
  var copy = t;  //! error invalid-store-type: a texture or sampler is declared at module scope
}

//! case what a buffer view cannot show
override n = 4;
@group(0) @binding(0) var<uniform> data: buffer<64>;
fn f() {
  _ = bufferView<array<u32, n>>(&data, 0);  //! error invalid-buffer-view: sized by an override
}

//! case declarations
override a;  //! error missing-type: 'a' needs a type or an initializer
override b = vec2(1, 2);  //! error invalid-override-type: must be a scalar
var<workgroup> c: u32 = 1;  //! error unexpected-initializer: only a 'function' or 'private'
@id(7) override d = 1;  //! note: the other is here
@id(3 + 4) override e = 1;  //! error duplicate-id: '@id(7)'

//! case evaluation stages
override o = 1;  //! note: not known until the pipeline is created
var<private> v = o * 2;
fn one() -> i32 { return 1; }
const a = 1 + o;  //! error not-constant: the initializer of 'a' must be a const-expression
override b = v;  //! error not-constant: the initializer of 'b'
var<private> c = abs(one());  //! error not-constant: the initializer of 'c'
//! note: 'one' can be called only while the shader runs

//! case assertions
const size = 3 * 4;
const_assert size == 12;
const_assert size == 16;  //! error assertion-failed: this assertion is false
//! note: this is 12

//! case a short-circuited operand is typed, but not evaluated
const a = false && 1 / 0 == 0;
const b = true || i32(5000000000) > 0;
const_assert !a && b;
const c = false && array<bool, 1 - 1>()[0];  //! error invalid-count: greater than 0
const d = true || 1;  //! error no-matching-overload: ||
fn f(x: bool) {
  const e = false && x;  //! error not-constant: the initializer of 'e'
}

//! case mismatches come with their cure
fn take(p: ptr<function, f32>, v: vec3f) {}
fn f(flags: vec2<bool>, p: ptr<function, f32>) -> f32 {
  var x = 1.0;
  take(x, vec3f());  //! error type-mismatch: the argument for 'p'
  //! fix: &x
  take(p, x);  //! error type-mismatch: the argument for 'v'
  //! fix: vec3<f32>(x)
  if flags {}  //! error type-mismatch: a condition must be of type 'bool'
  //! fix: all(flags)
  _ = flags[x];  //! error type-mismatch: an index
  _ = x[0];  //! error not-indexable: not 'f32'
  _ = *x;  //! error type-mismatch: '*' needs a pointer
  return p;  //! error type-mismatch: the result of 'f'
  //! fix: *p
}

//! case addresses
@group(0) @binding(0) var t: texture_2d<f32>;
fn f() {
  let a = 1;  //! note: declare it with 'var'
  var v = vec3f();
  _ = &a;  //! error invalid-address-of: only a variable
  _ = &v.x;  //! error invalid-address-of: components of a vector
  _ = &v[1];  //! error invalid-address-of: components of a vector
  _ = &t;  //! error invalid-address-of: texture or sampler
}

//! case values that cannot be loaded
struct Data { count: atomic<u32>, items: array<u32> }
@group(0) @binding(0) var<storage, read_write> data: Data;
fn f() {
  let a = data.count;  //! error not-constructible: did you mean 'atomicLoad(&data.count)'?
  _ = arrayLength(data.items);  //! error not-constructible: did you mean '&data.items'?
  atomicAdd(data.count, 1);  //! error not-constructible: did you mean '&data.count'?
  _ = Data();  //! error not-constructible: a constructed value
}
fn g(a: atomic<u32>) {}  //! error not-constructible: the parameter 'a'
fn h(p: ptr<function, u32>) -> ptr<function, u32> { return p; }  //! error not-constructible: the result of 'h'

//! case calls
struct Pair { a: u32, b: u32 }
fn nothing(a: u32) {}
@must_use fn something() -> u32 { return 1; }
@compute @workgroup_size(1) fn main() {}
fn f() {
  nothing();  //! error argument-count: 'nothing' takes 1 argument, not 0
  _ = Pair(1);  //! error argument-count: 'Pair' takes 2 arguments, not 1
  _ = array<u32, 2>(1, 2, 3);  //! error argument-count: takes 2 arguments, not 3
  _ = Pair(1, 2.0);  //! error type-mismatch: the value for the member 'b'
  _ = nothing(1);  //! error no-value: 'nothing' returns no value
  something();  //! error unused-result: 'something'
  vec2(1, 2);  //! error unused-result: 'vec2'
  abs(1);  //! error unused-result: 'abs'
  main();  //! error entry-point-called: 'main'
}

//! case two arguments alias
fn copy(to: ptr<function, u32>, source: ptr<function, u32>) { *to = *source; }
fn forward(to: ptr<function, u32>, source: ptr<function, u32>) { copy(to, source); }
fn sum(a: ptr<function, u32>, b: ptr<function, u32>) -> u32 { return *a + *b; }
fn f() {
  var pair: array<u32, 2>;
  let second = &pair[1];
  _ = sum(&pair[0], second);
  forward(second, &pair[0]);  //! error aliased-pointer: two arguments point into 'pair'
}

//! case an argument aliases a module variable
var<private> a: u32;
var<private> b: u32;
fn read_a() -> u32 { return a; }
fn store(p: ptr<private, u32>) { *p = read_a(); }
fn load(p: ptr<private, u32>) -> u32 { b++; return *p + a; }
fn f() {
  store(&b);
  store(&a);  //! error aliased-pointer: points into 'a', which 'store' or a function it calls also reads
  _ = load(&a);
  _ = load(&b);  //! error aliased-pointer: points into 'b', which 'load' or a function it calls also writes
}

//! case views of one buffer alias
@group(0) @binding(0) var<storage, read_write> b: buffer;
fn copy(to: ptr<storage, u32, read_write>, source: ptr<storage, u32, read_write>) { *to = *source; }
fn f() {
  copy(bufferView<u32>(&b, 0), bufferView<u32>(&b, 4));  //! error aliased-pointer: 'b'
}

//! case a scalar has no swizzles
fn f(s: f32) {
  _ = s.xxx;  //! error unknown-member: 'f32' has no member 'xxx'
  //! note: 'vec3(x)' repeats one
}

//! case abstract arguments take the type of least rank
enable f16;
fn f(h: f16, u: u32, i: i32, flag: bool) {
  let a: vec3<f16> = vec3(1, 2.5, 3) * h;
  let b: u32 = max(u, 1);
  let c: i32 = 1 << u;
  let d: i32 = select(1, 2, flag);
  let e: f32 = ldexp(1, i);
  let g: f16 = ldexp(1, 2);
  let j: u32 = 1 << 2u;
  let k: mat2x2<f16> = mat2x2(1, 2, 3, 4) * h;
  let l: vec2<f16> = bitcast<vec2<f16>>(1.0);
  var parts = frexp(h);
  parts = frexp(1.5);
}
//! ok

//! case a run-time operand makes the result concrete
fn f(u: u32, flag: bool) {
  let a: u32 = 1 << u;  //! error type-mismatch: not 'i32'
  let b: f32 = select(1, 2, flag);  //! error type-mismatch: not 'i32'
}

//! case the result of modf is not that of frexp
fn f() {
  var parts = frexp(1f);
  parts = modf(1.5);  //! error type-mismatch: __modf_result_abstract
}

//! case operators
fn f(x: f32, i: i32, u: u32, v: vec2f, m: mat2x3f) {
  _ = x * i;  //! error no-matching-overload: operator '*' does not apply to 'f32' and 'i32'
  //! note: this is 'i32'; to convert it, write 'f32(...)'
  //! note: candidate: T * T -> T, where T is a scalar or vector of i32, u32, f32 or f16
  _ = -u;  //! error no-matching-overload: operator '-' does not apply to 'u32'
  _ = v < x;  //! error no-matching-overload: '<'
  _ = v * m;  //! error no-matching-overload: 'vec2<f32>' and 'mat2x3<f32>'
  _ = m / x;  //! error no-matching-overload: '/'
  _ = i << i;  //! error no-matching-overload: '<<'
  _ = true ^ false;  //! error no-matching-overload: '^'
}

//! case the integer is the one to convert
fn f(i: i32) {
  _ = i * 0.5;  //! error no-matching-overload: 'i32' and 'abstract-float'
  //! note: this is 'i32'; to convert it, write 'f32(...)'
}

//! case functions
fn f(x: f32, v: vec3f) {
  _ = clamp(v, 0, 1);  //! error no-matching-overload: no overload of 'clamp' takes (vec3<f32>, abstract-int, abstract-int)
  //! note: write 'vec3<f32>(...)'
  //! note: candidate: clamp(e: T, low: T, high: T) -> T
  _ = normalize(x);  //! error no-matching-overload: (f32)
  _ = max(x);  //! error no-matching-overload: (f32)
  _ = determinant(mat2x3f());  //! error no-matching-overload: mat2x3
  _ = bitcast<vec2u>(x);  //! error no-matching-overload: 'bitcast<vec2<u32>>'
  _ = bitcast<bool>(x);  //! error no-matching-overload: 'bitcast<bool>'
  _ = bitcast(x);  //! error template-arguments: 'bitcast' needs a template argument
}

//! case an error in an argument is not repeated
const a = max(missing, 1) + 2;  //! error unknown-name: missing

//! case constructors
fn f(x: f32, i: i32, v: vec2f) {
  _ = vec3f(v);  //! error no-matching-constructor: cannot construct 'vec3<f32>' from (vec2<f32>)
  //! note: 3 components in all
  _ = vec2f(x, i);  //! error no-matching-constructor: (f32, i32)
  //! note: this is 'i32'; to convert it, write 'f32(...)'
  _ = vec2(1.5, i);  //! error no-matching-constructor: cannot construct 'vec2'
  _ = vec2f(i);  //! error no-matching-constructor: (i32)
  _ = mat2x2(v, x, x);  //! error no-matching-constructor: 'mat2x2'
  //! note: 4 scalars, 2 columns of 2 components
  _ = mat2x2(i, i, i, i);  //! error no-matching-constructor: 'mat2x2'
  _ = mat2x2();  //! error no-matching-constructor: from ()
  _ = f32(v);  //! error no-matching-constructor: 'f32'
  _ = array(1, x, i);  //! error no-matching-constructor: this element is 'i32', but those before it are 'f32'
  _ = array();  //! error no-matching-constructor: no elements
}

//! case repairs_for_habits
fn f(v: vec3f, n: i32) {
  _ = v * n;  //! error no-matching-overload: '*'
  //! note: write 'f32(...)'
  _ = max(v, n);  //! error no-matching-overload: 'max'
  //! note: write 'vec3<f32>(f32(...))'
  _ = step(0.5, v);  //! error no-matching-overload: 'step'
  //! note: write 'vec3<f32>(...)'
  _ = atan(v.y, v.x);  //! error no-matching-overload: 'atan'
  //! note: 'atan2'
  _ = select(n > 0, 1.0, 2.0);  //! error no-matching-overload: 'select'
  //! note: the condition goes last
  _ = v.st;  //! error invalid-swizzle: no 'st'
  //! fix: xy
  _ = v.length;  //! error invalid-swizzle: no 'length'
  //! note: 'length(v)'
  _ = mod(v, v);  //! error reserved-word: 'mod'
  //! note: 'x % y'
  _ = v.length();  //! error syntax: found '('
  //! note: 'arrayLength(&a)'
}

//! case each statement and declaration recovers
fn f() {
  let a = ;  //! error syntax: expected an expression, found ';'
  if a b { let c = 1; } else { return; }  //! error syntax: expected '{'
  for (var i = 0, j = 0; i < 1; i++) { break; }  //! error syntax: expected ';'
  let d = (1 + 2;  //! error syntax: expected ')'
}
var<private> e: = 1;  //! error syntax: expected a type
struct S { a i32, @size(4) b: i32 }  //! error syntax: expected ':'
fn g(a) { var b = 1; const c = 2; }  //! error syntax: expected ':'
alias T = vec3<f32;  //! error unclosed-template-list

//! case missing semicolons
const a = 1  //! error missing-semicolon
//! fix: ;
fn f() {
  let b = 1  //! error missing-semicolon
  return  }  //! error missing-semicolon

//! case a missing brace
fn f() {
  if true {  //! error unclosed-brace
    return;
fn g() {}  //! note: only be at module scope

//! case the source ends in a function
fn f() {  //! error unclosed-brace

//! case operators that do not mix
const a = true && false || true;  //! error operator-mixing: '||'
const b = 1 & 2 | 3;  //! error operator-mixing: '|'
const c = 1 << 2 + 3;  //! error operator-mixing: '<<'
const d = 1 == 1 == true;  //! error operator-mixing
const e = 1 & 2 == 0;  //! error operator-mixing: '&'

//! case operators that do
const_assert 1 + 2 * 3 - 4 % 3 == 6 && 1 << 2 > 3 && (7 & 3 & 1) == 1;
//! ok

//! case continuing and break if
fn f() {
  continuing {}  //! error misplaced-statement: last statement of a 'loop'
  loop { break if true; }  //! error misplaced-statement: 'continuing' block
  loop { continuing { break if true; f(); } }  //! error misplaced-statement: nothing can follow
  loop { continuing {} f(); }  //! error misplaced-statement: nothing can follow
}

//! case scopes
fn f(a: i32, i32: u32) -> i32 {
  let a = 1;  //! error redeclaration: 'a'
  { let a = a; }
  for (var i = 0; i < 1; i++) { let i = i; }
  loop { let b = 1; continuing { let b = b; break if b == 1; } }
  return 0;
}

//! case attributes where the grammar has none
@id(0) const a = 1;  //! error misplaced-attribute: 'const'
fn f() { @diagnostic(off, derivative_uniformity) return; }  //! error misplaced-attribute

//! case attribute names and arguments
@fragmnet fn a() {}  //! error unknown-attribute: did you mean 'fragment'
@vertex() fn b() {}  //! error attribute-arguments: no parentheses
@workgroup_size(1, 2, 3, 4) fn c() {}  //! error attribute-arguments: one to three
struct S {
  @location a: f32,  //! error attribute-arguments: one argument
  @builtin(postion) b: vec4f,  //! error unknown-attribute-argument: did you mean 'position'
  @interpolate(flat, middle) c: f32,  //! error unknown-attribute-argument: interpolation sampling
  @builtin(position, less) d: f32,  //! error attribute-arguments: only 'frag_depth'
}

//! case directives
enable f17;  //! error unknown-extension: did you mean 'f16'
enable pointer_composite_access;  //! error wrong-directive: language extension
requires subgroups;  //! error wrong-directive: 'enable'
diagnostic(loud, derivative_uniformity);  //! error unknown-severity
diagnostic(off, derivative_uniformty);  //! warning unknown-diagnostic-rule: did you mean
const a = 1;
enable f16;  //! error misplaced-directive

//! case one rule twice in directives
diagnostic(off, other.rule);
diagnostic(off, other.rule);
diagnostic(info, otherr.ule);
diagnostic(info, other.rule);  //! error conflicting-filters

//! case one rule twice in attributes
@diagnostic(off, a.b) fn f() @diagnostic(info, a.b) {}
@diagnostic(off, a.b) @diagnostic(off, a.b) fn g() {}  //! error conflicting-filters

//! case a depth mode that the caller does not allow
//! run none {"allowed_extensions": []}
@fragment fn f() -> @builtin(frag_depth, less) f32 { return 0; }  //! error extension-not-allowed: 'fragment_depth'

// WESL's @if, @elif and @else.

//! case every place
//! file app/main.wesl
@if(A) import package::a::value;
@else import package::b::value;
@if(A) enable f16;
struct S { @if(A) a: f32, @size(8) @else b: i32, c: u32 }
@if(A) {
  @if(!B) { const d = 1; } @else const d = 2;
} @elif((B || false) && true,) { const d = 3; };
@else const d = 4;
fn f(@if(A) p: f32, @else q: i32) -> i32 {
  @if(A) { var x = value; } @else { var x = d; }
  switch x { @if(A) case 1, package::a::value: {} @else case 2 {} default {} }
  for (@if(A) var i = 0; x < 3; @if(A) i++) { @if(B) (x)++; break; }
  return x;
}
//! file app/a.wesl
const value = 10;
//! run wgsl -D A -D B=false
//! check: enable f16;
//! check: a: f32
//! check: const d = 1;
//! check: fn f(p: f32)
//! check: var x = value;
//! check: case 1, value
//! check: for (var i = 0; x < 3; i++)
//! check-not: b: i32
//! run wgsl -D A -D B -D A=0
//! check: @size(8) b: i32
//! check: const d = 3;
//! check: fn f(q: i32)
//! check: case 2
//! check: x++;
//! check-not: f16
//! check-not: var i
//! run wgsl
//! check: const d = 4;

//! case several ends to choose from
//! file app/main.wesl
fn f() {
  loop {
    let a = 1;
    @if(A) continuing { break if a == 1; }
    @else continuing { @if(B) break if a == 2; @else break if a == 3; }
    @if(false) return;
  }
}
//! run wgsl -D A
//! check: break if a == 1;
//! run wgsl -D B
//! check: break if a == 2;
//! run wgsl
//! check: break if a == 3;

//! case misplaced ends
//! file app/main.wesl
fn f() { @if(true) continuing {} } //! error misplaced-statement: 'continuing'
fn g() { loop { @if(true) continuing {} return; } } //! error misplaced-statement: 'continuing'
fn h() { loop { @if(true) break if true; } } //! error misplaced-statement: 'break if'
fn i() { loop { continuing { @if(true) continuing {} } } } //! error misplaced-statement: 'continuing'

//! case an open block is no scope
//! file app/main.wesl
fn f() { let a = 1; @if(true) { let a = 2; } } //! error redeclaration: 'a'

//! case a feature that nothing tests
//! file app/main.wesl
@if(SHADOWS) const a = 1;
//! run none -D SHADOW
//! warning unused-feature nowhere: 'SHADOW' //! note nowhere: did you mean 'SHADOWS'

//! case a feature without WESL
const a = 1;
//! run none -D A
//! warning unused-feature nowhere: 'A' //! note nowhere: --wesl

//! case no members
//! file app/main.wesl
struct S { @if(A) a: f32 } //! error invalid-condition: no members

//! case wrong conditions
//! file app/main.wesl
@if(A == 1) const a = 1; //! error invalid-condition: holds only features
@if(A && B || C) const b = 1; //! error invalid-condition: cannot be mixed
@if(A) @if(B) const c = 1; //! error invalid-condition: only one condition
const d = 1;
@else const e = 1; //! error invalid-condition: must directly follow
@elif(A) const f = 1; //! error invalid-condition: must directly follow
fn g() -> @if(A) f32 { return 1; } //! error misplaced-attribute: a condition cannot stand here

//! case a block that never ends
//! file app/main.wesl
@if(A) { const a = 1; //! error unclosed-brace: never closed

// WESL's imports and paths. A first file named .wesl is the root of a project of the case's files.

//! case only what is reached is kept, and names give way
//! file app/main.wesl
import package::{lights::{sun as star}, missing::unused};
import lib::shapes;
fn scale() -> f32 { return star() + shapes :: area() + lib::one + super::lights::sun(); }
//! file app/lights.wesl
const_assert 1 < 2;
fn sun() -> f32 { return scale(); }
fn scale() -> f32 { return 9; }
@nope fn never(a: u64) { let b = 1lu + gone::away; }
//! file lib/shapes.wgsl
struct Side { size: f32 }
fn area() -> f32 { return array<package::shapes::Side, 2>()[0].size; }
//! file lib/package.wesl
const one = 1;
//! run wgsl
//! check: return star() + area() + one + star();
//! check: return lights_scale();
//! check-count 1: const_assert
//! check-not: never
//! run spirv --entry-point nope
//! error unknown-entry-point nowhere: nope

//! case a local gives way to an item
//! file app/main.wesl
import package::a::f;
fn main() -> i32 { let f = f(); let g = 1; let g_1 = 2; return f + g + g_1 + package::a::g; }
//! file app/a.wesl
fn f() -> i32 { return 1; }
const g = 2;
//! run wgsl
//! check: let f = f();
//! check: return f + g_2 + g_1 + g;

//! case no item hides a predeclared name from another module
//! file app/main.wesl
fn max(a: f32) -> f32 { return package::a::min(a); }
fn step() {}
//! file app/a.wesl
fn min(a: f32) -> f32 { return max(a, 1); }
//! run wgsl
//! check: fn main_max(
//! check: fn step(
//! check: fn a_min(
//! check: return max(a, 1);

//! case an entry point cannot give way
//! file app/main.wesl
@compute @workgroup_size(1) fn step() { package::a::f(); } //! error name-conflict: named 'step'
//! file app/a.wesl
fn f() { _ = step(1.0, 2.0); } //! note: is used here

//! case errors have the author's names and files
//! file app/main.wesl
struct Light { a: f32 }
fn main() { package::a::f(Light()); } //! error type-mismatch: 'a::Light', not 'Light'
//! file app/a.wesl
struct Light { a: f32 }
fn f(light: Light) {}

//! case debug information has the author's files
//! file app/main.wesl
@compute @workgroup_size(1) fn main() { package::a::f(); }
//! file app/a.wesl
@group(constants::GROUP) @binding(0) var<storage, read_write> data: u32;
fn f() { data = 1; }
//! run hlsl --debug-info --constant GROUP=1 --constant GROUP=3
//! check: space3
//! check: "app/a.wesl"
//! run reflection --constant GROUP=3
//! check: "data"

//! case missing things
//! file app/main.wesl
import package::ligths::sun; //! error unknown-module: did you mean 'lights' //! fix: lights
import package::lights::mon; //! error unknown-item: did you mean 'moon' //! fix: moon
import lob::a::b; //! error unknown-module: unknown package 'lob'; did you mean 'lib'
import package::lights; //! error unknown-item: is a module
import lib; //! error unknown-item: is a package
const a = sun + mon + b + lights + lib;
const c = package::depp::er::x; //! error unknown-module: did you mean 'deep'
const d = lights::off; //! error unknown-item: has no item 'off'
const e = lights::borrowed; //! error unknown-item: has no item
const f = super::super::lib::x; //! error path-leaves-package: leaves the package
const g = constants::N; //! error unknown-module: comes from the host
const h = other::x; //! error unknown-module: unknown module 'other' //! note: 'package.wesl'
//! file app/lights.wesl
import package::deep::er::x as borrowed; //! note: only 'public import'
const moon = 1;
@if(false) const off = 1; //! note: leaves this one out
//! file app/deep/er.wesl
const x = 1;
//! file lib/a.wesl
const b = 1;
//! file other/a.wesl
const b = 1;

//! case each file has its own scope
//! file app/main.wesl
import package::a::used;
@if(X) import package::a::gone; //! note: leaves this one out
@if(X) const off = 1; //! note: leaves this one out
const a = used + other; //! error unknown-name: 'other'
const b = usde; //! error unknown-name: did you mean 'used'
const c = gone + off; //! error unknown-name: 'gone' //! error unknown-name: 'off'
const d = lerp(1, 2, 3); //! error unknown-name: 'mix'
const e = zzzzzzzzz; //! error unknown-name: unknown name 'zzzzzzzzz'
fn f() {
  { let inner = 1; }
  _ = inner; //! error unknown-name: not in scope here
  @if(X) let local = 1; //! note: leaves this one out
  _ = local; //! error unknown-name: 'local'
}
//! file app/a.wesl
const used = other;
const other = 1; //! note: import it

//! case two meanings for a name
//! file app/main.wesl
import package::a::{x, y, y, z};
import package::b::x; //! error redeclaration: already imported
import package::b;
const z = 1; //! error redeclaration: already imported
const b = b::x + x + y;
//! file app/a.wesl
const x = 1;
const y = 1;
const y = 2; //! error redeclaration: already declared
const z = 1;
//! file app/b.wesl
const x = 2;

//! case files may import each other, but values may not need each other
//! file app/main.wesl
const a = package::b::b; //! error cyclic-declaration: 'a'
const c = package::b::round; //! error import-cycle: in a cycle
//! file app/b.wesl
public import package::c::round;
const b = package::main::a;
//! file app/c.wesl
public import package::b::round;

//! case a syntax error in a file that is used
//! file app/main.wesl
const a = package::b::x + package::b::y;
//! file app/b.wesl
const x = 1;
const y = ; //! error syntax: an expression
//! file app/unused.wesl
### anything

//! case what is for other compilers counts where it is used
//! file app/main.wesl
const a = package::b::x;
//! file app/b.wesl
enable some_other_extension;
const x = 1us; //! error invalid-literal: not a number

//! case directives of other modules
//! file app/main.wesl
@fragment fn main(@location(0) a: f32) { _ = package::b::f(a); }
//! file app/b.wesl
enable f16;
diagnostic(off, derivative_uniformity);
fn f(a: f32) -> f16 { if a > 0 { return f16(dpdx(a)); } return 1h; }
//! run wgsl
//! check: enable f16;
//! check: @diagnostic(off, derivative_uniformity)
//! check: fn f(

//! case syntax
//! file app/main.wesl
import a::{}; //! error syntax: the name of a module
fn f() {}
import a::b; //! error misplaced-directive: before all declarations
fn g(a::b: f32) {} //! error syntax: found '::'
fn h() { let a::b = 1; } //! error syntax: found '::'
public const_assert true; //! error syntax: no visibility

//! case attributes of an import
//! file app/main.wesl
@compute import a::b; //! error misplaced-attribute: an import can have only
@!nope(1); //! error unknown-attribute: a module attribute

//! case WGSL says how to turn WESL on
import a::b; //! error reserved-word: 'import' //! note: --wesl
fn f() { _ = a::b; } //! error syntax: found ':' //! note: --wesl
@if(X) fn g() {} //! error unknown-attribute: 'if' //! note: --wesl

//! case other preprocessors
#import a::b //! error preprocessor: --wesl
#ifdef A //! error preprocessor: '@if(NAME)'
#include "a" //! error preprocessor: --line-markers
# 1 "a.wgsl" //! error preprocessor: --line-markers

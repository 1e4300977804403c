// WESL's visibility, re-exports and wildcards.

//! case re-exports, and what the host sees
//! file app/main.wesl
public import lib::prelude::blur as main;
import lib::{prelude::size, passes::size};
const a = size + lib::passes::unmarked;
//! file lib/prelude.wesl
public import super::passes::{blur, size};
//! file lib/passes.wesl
@id(3) private override gain = 2.0;
public const size = 8;
const unmarked = 1;
@compute @workgroup_size(size) public fn blur() { let private = gain; }
//! run wgsl
//! check: fn main()
//! check: override passes_gain
//! check-not: @id
//! check-count 1: const size

//! case what cannot be seen
//! file app/main.wesl
public import package::a::unmarked; //! error not-visible: cannot be re-exported
public import package::a::open as filter; //! error reserved-word: 'filter'
const a = package::a::hidden; //! error not-visible: private to its module
const b = package::a::passed;
@compute @workgroup_size(1) private fn main() {} //! error not-visible: the host must see it
@group(0) @binding(0) private var<uniform> u: f32; //! error not-visible: the host must see it
private override o: f32; //! error not-visible: needs an initializer
struct S { a: f32 }
private alias Inner = S;
public alias Outer = Inner; //! error not-visible: more visible than the structure
public alias Many = array<S, 2>;
//! file app/a.wesl
public import package::a::unmarked as passed; //! error not-visible: cannot be re-exported
private const hidden = 1; //! note: declared here
const unmarked = 1;
public const open = 1;

//! case wildcards
//! file app/main.wesl
import package::a::{*, named};
import package::b::*;
import lib::prelude::*;
const own = 1; //! warning wildcard-shadow: hides the 'own'
@diagnostic(off, wildcard_shadow) const quiet = 1;
const sum = one + named + own + shared_item + clamp + max(1, 2);
//! file app/a.wesl
public const shared_item = 1;
const one = 1;
const named = 2;
const own = 3;
const quiet = 4;
const dormant = 5;
private const max = 6;
//! file app/b.wesl
public import super::a::shared_item;
const dormant = 7;
//! file lib/prelude.wesl
@!wildcardable;
public const clamp = 1; //! warning builtin-shadow: 'clamp'
@diagnostic(off, builtin_shadow) public const min = 1;
//! run wgsl
//! check: one + named + own + shared_item + prelude_clamp + max(1, 2)
//! check-not: diagnostic

//! case wrong wildcards
//! file app/main.wesl
import package::a::*; //! note: one comes from here
import package::b::*;
import lib::plain::*; //! error unsupported-wildcard: '@!wildcardable;'
@diagnostic(off, unsupported_wildcard) import lib::other::*;
public import package::c::*; //! error unsupported-wildcard: cannot be re-exported
import package::c::x as y; //! error wildcard-shadow: hides the 'y'
diagnostic(error, wildcard_shadow);
const a = both; //! error ambiguous-name: 'both'
const b = inner;
const c = innner; //! error unknown-name: did you mean 'inner'
//! file app/a.wesl
const both = 1;
const y = 1;
//! file app/b.wesl
const both = 2;
//! file app/c.wesl
const x = 1;
//! file lib/plain.wesl
import third::*; //! error cross-package-wildcard: a library
const inner = deep;
//! file lib/other.wesl
const z = 1;
//! file third/package.wesl
@!wildcardable;
const deep = 1;

//! case a missing wildcard gives one error
//! file app/main.wesl
import package::nowhere::*; //! error unknown-module: 'package::nowhere'
const a = something;

//! case a path that is too long
//! file app/main.wesl
const a = a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a::a; //! error link-limit: 64 segments

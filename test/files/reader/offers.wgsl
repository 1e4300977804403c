// An error offers only names that would be accepted in its place, and blames the real cause.

//! case enable
enable nope; //! error unknown-extension: 'nope'
//! note: 'subgroup_size_control', 'atomic_vec2u_min_max'

//! case requires
requires nope; //! error unknown-extension: 'nope' //! note: the choices are 'readonly_and

//! case only extensions that are allowed
enable nope; //! error unknown-extension: 'nope' //! note: the choices are 'subgroups'
//! run none --allowed-extensions subgroups

//! case attributes
@nope(1) @compute fn f( //! error unknown-attribute: 'nope' //! note: are 'compute', 'diagnostic'
  @nope a: f32) { //! error unknown-attribute: 'nope' //! note: are 'builtin'
  @nope {} //! error unknown-attribute: 'nope' //! note: the choices are 'diagnostic'
}
@nope var<private> v: f32; //! error unknown-attribute: 'nope' //! note: are 'binding', 'group'
@nope override o = 1; //! error unknown-attribute: 'nope' //! note: the choices are 'id'
struct S { @nope a: f32 } //! error unknown-attribute: 'nope' //! note: 'align'

//! case a function named like a type
fn half(x: f32) {} //! error recursion: the predeclared 'f32' is hidden
//! error wrong-kind-of-name: 'f32' is a function
fn f32() { half(1); } //! note: this declaration hides it

//! case a function named like the builtin that it calls
fn max(a: f32) -> f32 { return max(a, 0); } //! error recursion: calls itself
//! note: hides the builtin function 'max'

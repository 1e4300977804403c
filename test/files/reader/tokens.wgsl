//! case every form of literal
enable f16;
const_assert 0x1f == 31 && 0XFFu == 255u && 2147483647i == 0x7fffffffi;
const_assert 9223372036854775807 > 0 && 0u == 0;
const_assert 1. == 1 && .5 == 0.5 && 01.5 == 1.5 && 1e3 == 1000 && 1E-2f == 0.01f && 2h == 2;
const_assert 0x1p4 == 16 && 0x.8 == 0.5 && 0x1.8p1f == 3 && 0x1p-24h > 0 && 0x1.f == 1.9375;
const_assert 1e-999 == 0;
//! ok

//! case a literal out of range does not hide other errors
const a = 2147483648i;  //! error literal-range: 'i32'
const b = 4294967296u;  //! error literal-range: 'u32'
const c = 9223372036854775808;  //! error literal-range
const d = 1e39f;  //! error literal-range: 'f32'
const e = 1e309;  //! error literal-range
const f = 0x1.000001p0f;  //! error literal-inexact: 'f32'
const g: bool = 1;  //! error type-mismatch

//! case malformed literals
const a = 012;  //! error invalid-literal: no octal
const b = 0x;  //! error invalid-literal: needs a hexadecimal digit
const c = 1.0u;  //! error invalid-literal: may end in
const d = 1u32;  //! error invalid-literal
const e = 1e+;  //! error invalid-literal

//! case f16 literals are reported once
const a = 1h;  //! error extension-not-enabled: enable f16
const b = 2h;

//! case Unicode names
const Δέλτα = 1;
const 朝焼け_and_a_tail_of_more_than_one_block = Δέλτα;
const_assert 朝焼け_and_a_tail_of_more_than_one_block == 1;
//! ok

//! case characters of no token
const a = "text";  //! error invalid-character: no strings
const b = $;  //! error invalid-character: '$'
const c = 1 × 2;  //! error invalid-character: U+00D7

//! case reserved names
const class = 1;  //! error reserved-word: 'class'
const __a = 1;  //! error reserved-word: two underscores
const loop = 1;  //! error syntax: the keyword 'loop'

//! case comments nest
const /* a /* b */ // c */ x = 1; // /* d
//! ok

//! case an open comment is the only error
fn f() {
  /* a /* b */  //! error unterminated-comment
}

//! case template lists and the operators that look like them
const n = 2;
var<private> a: array<vec2<i32>, (n >> 1)>= array<vec2<i32>, 1 << 0>();
const b = n < 3 || n > 1;
const c = array<bool, select(1, 2, n > 1)>(n <= 2, (n < 2) == (n >= 2));
const d = n--n;
const_assert d == 4 && --n == 2;
//! ok

//! case hexadecimal digits past 64 bits still break a tie
const_assert 0x1.00000000000008000p0 == 1;
const_assert 0x1.00000000000008001p0 == 0x1.0000000000001p0;
const_assert 0x100000000000000000.0 == 0x1p68;
const a = 0x10000000000000000;  //! error literal-range

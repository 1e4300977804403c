//! case concrete integers wrap
const_assert 2147483647i + 1i == -2147483648;
const_assert 0u - 1u == 4294967295u;
const_assert 65536i * 65537i == 65536i;
const_assert 4294967295u * 4294967295u == 1u;
const_assert -i32(-2147483648) == -2147483648;
const_assert ~0u == 4294967295u && ~0i == -1 && ~0 == -1;
//! ok

//! case division truncates
const_assert -7 / 2 == -3 && -7 % 2 == -1 && 7 % -2 == 1;
const_assert 4294967295u / 2u == 2147483647u;
const_assert -5.5 % 2.0 == -1.5;
//! ok

//! case shifts
const_assert (1 << 62) == 4611686018427387904;
const_assert (-1 << 63) == -9223372036854775807 - 1;
const_assert (0 << 100) == 0 && (-5 >> 100) == -1 && (5 >> 64) == 0;
const_assert (-8i >> 1) == -4 && (0x80000000u >> 31) == 1;
const_assert (1u << 31) == 0x80000000 && (-1i << 31) == -2147483648;
//! ok

//! case each float type rounds to its own precision
enable f16;
const_assert 16777216f + 1f == 16777216f;
const_assert 16777216.0 + 1.0 == 16777217.0;
const_assert 2048h + 1h == 2048h && 2048h + 3h == 2052h;
const_assert 0x1p-126f / 4f == 0x1p-128f;
const_assert 0x1p-24h / 4h == 0h;
const_assert -0.0 == 0.0 && !(-0.0 < 0.0);
//! ok

//! case vectors and matrices
const m = mat2x3(1, 2, 3, 4, 5, 6);
const_assert all(m * vec2(10, 1) == vec3(14, 25, 36));
const_assert all(vec3(100, 10, 1) * m == vec2(123, 456));
const_assert all((m * mat3x2(1, 0, 0, 1, 1, 1))[2] == vec3(5, 7, 9));
const_assert all((2 * m - m)[1] == m[1]);
const_assert all(10 - vec2(1, 2) == vec2(9, 8));
const_assert all((vec3(1, 2, 3) <= vec3(2, 2, 2)) == vec3(true, true, false));
//! ok

//! case conversions
enable f16;
const_assert i32(-3.9) == -3 && u32(-1f) == 0 && u32(3.9h) == 3;
const_assert i32(1e20f) == 2147483520 && u32(1e20f) == 4294967040;
const_assert i32(1e20) == 2147483647 && i32(-1e20f) == -2147483648;
const_assert u32(-1i) == 4294967295 && i32(4294967295u) == -1;
const_assert u32(4 * 1000 * 1000 * 1000) == 4000000000;
const_assert !bool(-0.0) && bool(2) && f16(true) == 1;
const_assert all(vec3<i32>(vec3(1.5, -1.5, 0.5)) == vec3(1, -1, 0));
const table: array<array<f32, 2>, 2> = array(array(1, 2), array(3, 4.5));
const_assert table[1][1] == 4.5f;
//! ok

//! case overflow
enable f16;
const a = 9223372036854775807 + 1;  //! error overflow: 9223372036854775807 + 1 goes beyond the range of 'abstract-int'
const b = 4294967296 * 4294967296;  //! error overflow: 'abstract-int'
const c = 3e38f * 2;  //! error overflow: 'f32'
const d = 60000h + 60000h;  //! error overflow: 'f16'
const e = 1e308 * 10;  //! error overflow: 'abstract-float'
const f = i32(-2147483648) / -1;  //! error overflow: 'i32'
const g = i32(-2147483648) % -1;  //! error overflow: 'i32'
const h = 1i << 31;  //! error overflow: 1 << 31
const i = 2u << 31;  //! error overflow: 'u32'
const j = 1 << 63;  //! error overflow: 'abstract-int'
const k = vec2(3e38f) * mat2x2f(1, 1, 1, 1);  //! error overflow: 'f32'

//! case values that their type cannot hold
enable f16;
const a: u32 = -1;  //! error unrepresentable-value: -1 is beyond the range of 'u32'
const b = i32(2147483648);  //! error unrepresentable-value: 'i32'
const c: f32 = 1e39;  //! error unrepresentable-value: 'f32'
const d = f16(65505u);  //! error unrepresentable-value: 'f16'
const e: array<i32, 2> = array(0, 1 << 40);  //! error unrepresentable-value: 'i32'

//! case one known operand is enough
fn f(i: i32, v: vec2u, x: f32, a: array<f32, 3>) {
  _ = i / 0;  //! error division-by-zero: the right operand of '/' is zero
  _ = v % vec2(1, 0);  //! error division-by-zero: '%'
  _ = 1.0 / 0.0;  //! error division-by-zero: '/'
  _ = i << 32;  //! error shift-too-far: cannot shift 'i32' by 32 bits
  _ = v >> vec2(0, 33);  //! error shift-too-far: 33
  _ = a[3];  //! error index-out-of-range: index 3 is out of range for 'array<f32, 3>'
  _ = v[-1];  //! error index-out-of-range: -1
}

//! case a let is not known, and a float may be divided by zero at run time
fn f(i: i32, x: f32) {
  let zero = 0;
  _ = i / zero;
  _ = x / 0;
}
//! ok

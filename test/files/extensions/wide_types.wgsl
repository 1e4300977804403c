//! case each needs its directive
const a = 1lu;  //! error extension-not-enabled: 'enable shader_int64;'
alias B = vec2<f64>;  //! error extension-not-enabled: 'enable shader_f64;'

//! case the names are not reserved
struct u64 { low: u32, high: u32 }
fn f64(i64: u64) -> u32 { return i64.low; }
//! ok

//! case constants
enable shader_int64, shader_f64;
const_assert 0xfffffffffffffffflu / 2 == 0x7ffffffffffffffflu;
const_assert 0xfffffffffffffffflu > 1 && 0xfffffffffffffffflu + 2 == 1;
const_assert -9223372036854775807li - 2 == 9223372036854775807li;
const_assert u32(0x100000005lu) == 5 && i64(-1i) == -1 && u64(1e30lf) == 0xfffffffffffff800lu;
const_assert f64(0xfffffffffffffffflu) == 0x1p64lf && 0.1lf != f64(0.1f);
const_assert all(bitcast<vec2u>(1lf) == vec2(0, 0x3ff00000));
const_assert sqrt(0x1p200lf) == 0x1p100lf;
//! run wgsl --minify
//! check: lu

//! case errors in constants
enable shader_int64, shader_f64;
const a = 18446744073709551616lu;  //! error literal-range: too large
const b = 9223372036854775808li;  //! error literal-range: too large
const c = 1lu << 64;  //! error shift-too-far:
const d = 1li << 63;  //! error overflow:
const e = (-9223372036854775807li - 1) / -1;  //! error overflow:
const f = 1e308lf * 10;  //! error overflow:
const g: u64 = -1;  //! error unrepresentable-value:
const h = f32(1e100lf);  //! error unrepresentable-value:

//! case where they may not be
enable shader_int64, shader_f64;
var<private> list: array<u32, 4>;
alias A = atomic<f64>;  //! error invalid-component-type:
fn f() {
  _ = list[1lu];  //! error type-mismatch: not 'u64'
  _ = sin(1lf);  //! error no-matching-overload:
  _ = countOneBits(1lu);  //! error no-matching-overload:
}
@fragment fn g(@location(0) a: f64) {}  //! error invalid-io-type:

//! case overrides, reflection and host structs
enable shader_int64, shader_f64;
override scale: f64 = 0.5;
override base: u64;
struct S { a: u32, b: vec3<u64>, c: mat2x2<f64>, d: i64 }
@group(0) @binding(0) var<storage, read_write> s: S;
@compute @workgroup_size(1) fn main() { s.b.x = base; s.c[0].x = scale; }
//! run hlsl --overrides base=1099511627776
//! check: 1099511627776
//! run spirv --overrides base=1 --spec-constants
//! run reflection
//! check: "kind": "u64"
//! check: "size": 128
//! run integration-header
//! check: uint64_t

//! case targets
enable shader_int64, shader_f64;
@group(0) @binding(0) var<storage, read_write> n: vec2<i64>;
//! error unsupported: has no 64-bit integers
@group(0) @binding(1) var<storage, read_write> x: f64;  //! error unsupported: MSL has no f64
@group(0) @binding(2) var<storage, read_write> cell: atomic<u64>;
@compute @workgroup_size(1) fn integers() { n = abs(n) / n.x; }  //! error unsupported: it needs 6.0
@compute @workgroup_size(1) fn reals() { x = sqrt(x); }  //! error unsupported: HLSL has no 'sqrt' of f64
@compute @workgroup_size(1) fn atomics() { atomicAdd(&cell, 1); }
//! error unsupported: MSL has no 64-bit atomics
//! run msl --entry-point integers
//! check: long2
//! run glsl --entry-point integers --glsl-version 460
//! check: GL_ARB_gpu_shader_int64
//! run reflection --target spirv --entry-point atomics
//! check: "shaderBufferInt64Atomics"
//! run msl --entry-point reals
//! run msl --entry-point atomics
//! run hlsl --entry-point reals
//! run hlsl-fxc --entry-point integers
//! run glsl --entry-point integers

//! case atomics on texels
enable texture_atomic, shader_int64;
@group(0) @binding(0) var a: texture_storage_2d<r32uint, atomic>;
@group(0) @binding(1) var b: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(2) var c: texture_storage_2d<r64uint, atomic>;
alias D = texture_storage_2d<rgba8unorm, atomic>;  //! error invalid-component-type: not 'rgba8unorm'
@group(0) @binding(3) var<storage, atomic> e: u32;  //! error wrong-kind-of-name: not an access mode
fn f() {
  textureAtomicMax(a, vec2(0), 1u);
  textureAtomicMax(b, vec2(0), 1u);  //! error no-matching-overload:
  textureAtomicAdd(c, vec2(0), 1lu);  //! error no-matching-overload:
}

//! case Metal's workgroup memory has room to align a wide vector
enable shader_int64;
var<workgroup> narrow: u32;
var<workgroup> wide: vec4<u64>;
@compute @workgroup_size(1) fn main() { wide.x = u64(narrow); }
//! run reflection --target msl
//! check: "workgroup_memory_size": 80

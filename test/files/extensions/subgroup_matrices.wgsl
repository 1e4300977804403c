//! case the directive
alias M = subgroup_matrix_left<f32, 8, 8>;  //! error extension-not-enabled: 'enable subgroup_matrix;'

//! case types
enable chromium_experimental_subgroup_matrix;
alias A = subgroup_matrix_left<bool, 8, 8>;  //! error invalid-component-type: not 'bool'
alias B = subgroup_matrix_left<f32, 1025, 8>;  //! error invalid-count: at most 1024
alias C = subgroup_matrix_left<f32, 8>;  //! error template-arguments:
var<workgroup> d: subgroup_matrix_left<f32, 8, 8>;  //! error invalid-store-type:
const e = subgroup_matrix_left<f32, 8, 8>();  //! error not-constant:
alias F = i8;  //! error wrong-kind-of-name: not a type

//! case products
enable subgroup_matrix;
fn f(l: subgroup_matrix_left<f32, 4, 8>, r: subgroup_matrix_right<f32, 8, 4>) {
  _ = subgroupMatrixMultiply<subgroup_matrix_result<f32, 8, 8>>(l, r);
  _ = subgroupMatrixMultiply<f32>(r, l);  //! error invalid-subgroup-matrix: a left and a right
  _ = subgroupMatrixMultiply<u32>(l, r);  //! error invalid-subgroup-matrix: all be floats
  _ = subgroupMatrixMultiply<f32>(l, subgroup_matrix_right<u8, 8, 4>());  //! error invalid-subgroup-matrix: components differ
  _ = subgroupMatrixMultiply<f32>(l, subgroup_matrix_right<f32, 8, 8>());  //! error invalid-subgroup-matrix: as many columns
  _ = subgroupMatrixMultiplyAccumulate(l, r, subgroup_matrix_result<f32, 4, 4>());  //! error invalid-subgroup-matrix: 8 columns and 8 rows
}

//! case loads and stores
enable subgroup_matrix;
alias M = subgroup_matrix_result<f32, 8, 8>;
@group(0) @binding(0) var<storage> a: array<f32, 64>;
@group(0) @binding(1) var<storage> words: array<u32, 64>;
var<private> p: array<f32, 64>;
var<workgroup> flags: array<bool, 64>;
fn f(by_column: bool) {
  _ = subgroupMatrixLoad<M, read>(&a, 0, 8);  //! error template-arguments: 'row_major' or 'col_major'
  _ = subgroupMatrixLoad<M>(&a, 0, 8);  //! error invalid-subgroup-matrix: give the layout once
  _ = subgroupMatrixLoad<M>(&a, 0, by_column, 8);  //! error not-constant: the layout
  _ = subgroupMatrixLoad<M>(&words, 0, true, 8);  //! error invalid-subgroup-matrix: must be of 'f32'
  _ = subgroupMatrixLoad<f32, row_major>(&a, 0, 8);  //! error invalid-subgroup-matrix: only a subgroup matrix
  _ = subgroupMatrixLoad<M, row_major>(&p, 0, 8);  //! error invalid-subgroup-matrix: 'storage' or 'workgroup'
  _ = subgroupMatrixLoad<M, row_major>(&flags, 0, 8);  //! error invalid-subgroup-matrix: cannot lie in
  _ = subgroupMatrixLoad<M, row_major>(&a, 1, 8);  //! error invalid-subgroup-matrix:
  _ = subgroupMatrixLoad<M, row_major>(&a, 0, 7);  //! error invalid-subgroup-matrix:
  subgroupMatrixStore<row_major>(&a, 0, M(), 8);  //! error invalid-subgroup-matrix: read-only
}

//! case uniformity and stages
enable subgroup_matrix;
alias M = subgroup_matrix_result<f32, 8, 8>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
  _ = M(f32(i));  //! error subgroup-matrix-uniformity:
}
@diagnostic(off, subgroup_matrix_uniformity)
@compute @workgroup_size(64) fn trusted(@builtin(local_invocation_index) i: u32) {
  if i < 32 { _ = M(); }
}

//! case only for compute shaders
enable subgroup_matrix;
@fragment fn main() { _ = subgroup_matrix_result<f32, 8, 8>(); }  //! error wrong-stage:

//! case targets
enable subgroup_matrix;
@group(0) @binding(0) var<storage, read_write> a: array<vec4f>;
@compute @workgroup_size(64) fn main() {
  let l = subgroupMatrixLoad<subgroup_matrix_left<f32, 8, 8>, col_major>(&a, 0, 2);
  //! error unsupported: HLSL has no subgroup matrices
  //! error unsupported: GLSL has no subgroup matrices
  let product = subgroupMatrixMultiply<f32>(l, subgroup_matrix_right<f32, 8, 8>(2));
  subgroupMatrixStore<row_major>(&a, 0, subgroupMatrixScalarSubtract(product, 1), 2);
}
//! run msl
//! check: simdgroup_load(
//! check: simdgroup_multiply(
//! check: make_filled_simdgroup_matrix<float, 8, 8>(2.0f)
//! check: simdgroup_multiply_accumulate(
//! check: simdgroup_store(
//! run reflection --target spirv
//! check: "cooperativeMatrix"
//! run wgsl
//! check: subgroup_matrix_left<f32, 8, 8>, col_major>
//! run hlsl
//! run glsl

//! case FXC refuses an array of matrices that is indexed at run time
enable subgroup_matrix;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(64) fn main() {
  var tiles: array<subgroup_matrix_left<f32, 8, 8>, 2>;
  for (var i = 0; i < 2; i++) {
    tiles[i] = subgroupMatrixLoad<subgroup_matrix_left<f32, 8, 8>, row_major>(&data, 0, 8);  //! error unsupported: subgroup matrices
  }
}
//! run hlsl-fxc

//! case HLSL refuses a matrix in a buffer, though a workgroup array has become words
enable subgroup_matrix;
struct S { data: array<f32> }
@group(0) @binding(0) var<storage> s: S;
var<workgroup> padded: array<vec3f, 4>;
@compute @workgroup_size(64) fn main() {
  padded[0].x = 1;
  _ = subgroupMatrixLoad<subgroup_matrix_left<f32, 8, 8>, row_major>(&s.data, 0, 8);  //! error unsupported: subgroup matrices
}
//! run hlsl

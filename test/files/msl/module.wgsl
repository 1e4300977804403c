//! case all entry points in one file
struct Light { color: vec4f }
@group(0) @binding(0) var<uniform> light: Light;
@vertex fn place(@location(0) at: vec4f) -> @builtin(position) vec4f { return at * light.color; }
@fragment fn main() -> @location(0) vec4f { return light.color; }
@compute @workgroup_size(1) fn größe() {}
//! run msl-module
//! check-count 1: #include <metal_stdlib>
//! check: namespace umber_2 {
//! check: }  // namespace
//! check: vertex umber_2::umber_Outputs place(
//! check: constant umber_2::Light_T& light_ [[buffer(0)]]
//! check: fragment umber_3::umber_Outputs main_(
//! check: kernel void umber_4_gr_e_1(

//! case one name for all
//! error invalid-option nowhere: cannot all have the name
@compute @workgroup_size(1) fn a() {}
@compute @workgroup_size(1) fn b() {}
//! run msl-module --entry-point-name c

//! case names that Metal's headers declare
@compute @workgroup_size(1) fn quad() {}
@compute @workgroup_size(1) fn quad16() {}
@compute @workgroup_size(1) fn complex() {}
@compute @workgroup_size(1) fn simd_sum() {}
@compute @workgroup_size(1) fn vector_float4() {}
@compute @workgroup_size(1) fn matrix_half2x2() {}
@compute @workgroup_size(1) fn nullptr_t() {}
@compute @workgroup_size(1) fn is_function_constant_defined() {}
@compute @workgroup_size(1) fn vector_add() {}
@compute @workgroup_size(1) fn quad_main() {}
//! run msl-module
//! check: kernel void quad_(
//! check: kernel void quad16_(
//! check: kernel void complex_(
//! check: kernel void simd_sum_(
//! check: kernel void vector_float4_(
//! check: kernel void matrix_half2x2_(
//! check: kernel void nullptr_t_(
//! check: kernel void is_function_constant_defined_(
//! check: kernel void vector_add(
//! check: kernel void quad_main(

//! case what takes SPIR-V more than one instruction
enable f16;
@fragment fn main(@location(0) v: vec2f, @location(1) t: f32) -> @location(0) vec2f {
  let m = mat2x2(v.x, v.y, t, t);
  let sum = m + m;
  let halves = mat2x2h(sum);
  let nonzero = bool(t);
  return mix(v, v.yx, t);
}
//! run spvasm
//! check: %17 = OpCompositeConstruct %v2float %t_0 %t_0
//! check: %19 = OpCompositeConstruct %mat2v2float %16 %17
//! check: %22 = OpFAdd %v2float %20 %21
//! check: %25 = OpFAdd %v2float %23 %24
//! check: %26 = OpCompositeConstruct %mat2v2float %22 %25
//! check-count 2: OpFConvert %v2half
//! check: OpFUnordNotEqual %bool %t_0 %float_0
//! check: %40 = OpCompositeConstruct %v2float %t_0 %t_0
//! check: FMix %v_0 %39 %40

//! case a 64-bit atomic
enable atomic_vec2u_min_max;
@group(0) @binding(0) var<storage, read_write> wide: atomic<vec2u>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
  atomicStoreMin(&wide, id.xy);
}
//! run spvasm
//! check: OpCapability Int64Atomics
//! check: OpBitcast %ulong
//! check: OpAtomicUMin %ulong

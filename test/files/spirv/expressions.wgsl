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
//! check: %18 = OpCompositeConstruct %v2float %t_0 %t_0
//! check: %20 = OpCompositeConstruct %mat2v2float %17 %18
//! check: %23 = OpFAdd %v2float %21 %22
//! check: %26 = OpFAdd %v2float %24 %25
//! check: %27 = OpCompositeConstruct %mat2v2float %23 %26
//! check-count 2: OpFConvert %v2half
//! check: OpFUnordNotEqual %bool %t_0 %float_0
//! check: %41 = OpCompositeConstruct %v2float %t_0 %t_0
//! check: FMix %v_0 %40 %41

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

//! case modf, and the remainder of floats
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return modf(x).whole % x; }
//! run msl
//! check: const float fract_5 = modf(a_3, whole_4);
//! check: {fract_5, whole_4};
//! check: fmod(modf_1(x_).whole_, x_)

//! case a 64-bit atomic
enable atomic_vec2u_min_max;
@group(0) @binding(0) var<storage, read_write> wide: atomic<vec2u>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
  atomicStoreMin(&wide, id.xy);
}
//! run msl
//! check: atomic_min_explicit(&g.wide_, as_type<ulong>(id_.xy), memory_order_relaxed);
//! check: [[threadgroup_position_in_grid]]

//! case bitcasts to and from f16
enable f16;
struct Data { word: u32, pair: vec2f, halves: vec2h, quad: vec4h }
@group(0) @binding(0) var<storage, read_write> d: Data;
@compute @workgroup_size(1) fn main() {
  d.word = bitcast<u32>(d.halves);
  d.pair = bitcast<vec2f>(d.quad);
  d.halves = bitcast<vec2h>(d.word);
  d.quad = bitcast<vec4h>(d.pair);
}
//! run hlsl
//! check: return uint(asuint16(a_2.x)) | (uint(asuint16(a_2.y)) << 16u);
//! check: return uint2(asuint16(a_4.xz)) | (uint2(asuint16(a_4.yw)) << 16u);
//! check: asfloat16(uint16_t2((uint2)d_.Load(0u) >> uint2(0u, 16u)))
//! check: .xxyy >> uint4(0u, 16u, 0u, 16u)))

//! case modf keeps the sign in both parts
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { return modf(x).whole % x; }
//! run hlsl
//! check: float whole_8 = trunc(a_7);
//! check: (a_7 - whole_8, whole_8);

//! case atomics, and the size of subgroups
enable atomic_vec2u_min_max;
enable subgroups;
enable subgroup_size_control;
@group(0) @binding(0) var<storage, read_write> wide: atomic<vec2u>;
var<workgroup> a: atomic<i32>;
@compute @workgroup_size(32) @subgroup_size(32) fn main(@builtin(workgroup_id) id: vec3u) {
  atomicSub(&a, i32(id.x));
  atomicMax(&a, 1); atomicMin(&a, 2); atomicAnd(&a, 3); atomicXor(&a, 4);
  atomicStoreMin(&wide, id.xy);
}
//! run hlsl
//! check: InterlockedAdd(a_, asint(0u - asuint(int(id_.x))), old_1);
//! check: InterlockedMax(a_, int(1), old_2);
//! check: InterlockedMin(a_, int(2), old_3);
//! check: InterlockedAnd(a_, int(3), old_4);
//! check: InterlockedXor(a_, int(4), old_5);
//! check: wide_.InterlockedMin64(0u, (uint64_t(value_6.y) << 32) | value_6.x);
//! check: : SV_GroupID;
//! check: [WaveSize(32)]

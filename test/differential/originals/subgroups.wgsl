// Subgroup and quad operations.
enable subgroups;
@group(0) @binding(0) var<storage, read_write> values: array<i32>;

@compute @workgroup_size(32) fn main(@builtin(subgroup_invocation_id) lane: u32,
                                     @builtin(subgroup_size) size: u32) {
  let own = values[lane];
  let sum = subgroupInclusiveAdd(own) + subgroupMax(subgroupShuffleXor(own, 1));
  let votes = subgroupBallot(own > 0).x + size;
  let other = quadSwapX(subgroupBroadcast(f32(sum), 2));
  if subgroupElect() { values[votes] = i32(other); }
}

// Atomics and barriers.
struct Tally { total: atomic<i32>, bins: array<atomic<u32>, 4>, scale: mat2x2f }
@group(0) @binding(0) var<storage, read_write> tally: Tally;
var<workgroup> local: Tally;
var<workgroup> done: bool;

@compute @workgroup_size(4, 2, 2) fn main(@builtin(local_invocation_id) id: vec3u,
                                          @builtin(workgroup_id) group: vec3u) {
  atomicSub(&local.total, i32(id.x));
  let swap = atomicCompareExchangeWeak(&local.bins[id.y], 0, group.x);
  if swap.exchanged { done = swap.old_value == 0; }
  while !workgroupUniformLoad(&done) {
    atomicStore(&tally.bins[id.z], atomicXor(&local.bins[1], 3));
    storageBarrier();
    done = atomicMax(&tally.total, atomicLoad(&local.total)) > 0;
  }
  workgroupBarrier();
  tally.scale = local.scale;
}

// Sums a list: each workgroup adds its share in a strided loop, then as a tree.
const size = 256u;

@group(0) @binding(0) var<uniform> count: u32;
@group(0) @binding(1) var<storage> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> sums: array<f32>;

var<workgroup> partial: array<f32, size>;

@compute @workgroup_size(size)
fn reduce(
  @builtin(global_invocation_id) global: vec3u,
  @builtin(local_invocation_index) local: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  var sum = 0.0;
  for (var i = global.x; i < count; i += groups.x * size) {
    sum += values[i];
  }
  partial[local] = sum;
  workgroupBarrier();
  for (var half = size / 2; half > 0; half /= 2) {
    if local < half {
      partial[local] += partial[local + half];
    }
    workgroupBarrier();
  }
  if local == 0 {
    sums[group.x] = partial[0];
  }
}

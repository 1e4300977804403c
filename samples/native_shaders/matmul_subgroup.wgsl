// C = A * B on subgroup matrices. Each side is a multiple of 64, and a workgroup makes 64 by 64 of C.
// The device must have 16x16x16 products of f16 into f32, and subgroups of 32 invocations or fewer.
enable f16, subgroup_matrix;

const side = 16u;  // Of a subgroup matrix.
const tiles = 4u;

alias Left = subgroup_matrix_left<f16, side, side>;
alias Right = subgroup_matrix_right<f16, side, side>;
alias Sum = subgroup_matrix_result<f32, side, side>;

struct Shape {
  rows: u32,
  inner: u32,
  columns: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<f16>;
@group(0) @binding(2) var<storage> b: array<f16>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

@compute @workgroup_size(32)
fn multiply(@builtin(workgroup_id) group: vec3u) {
  let corner = group.xy * tiles * side;
  var sums: array<array<Sum, tiles>, tiles>;
  for (var k = 0u; k < shape.inner; k += side) {
    var rights: array<Right, tiles>;
    for (var x = 0u; x < tiles; x++) {
      let at = k * shape.columns + corner.x + x * side;
      rights[x] = subgroupMatrixLoad<Right, row_major>(&b, at, shape.columns);
    }
    for (var y = 0u; y < tiles; y++) {
      let at = (corner.y + y * side) * shape.inner + k;
      let left = subgroupMatrixLoad<Left, row_major>(&a, at, shape.inner);
      for (var x = 0u; x < tiles; x++) {
        sums[y][x] = subgroupMatrixMultiplyAccumulate(left, rights[x], sums[y][x]);
      }
    }
  }
  for (var y = 0u; y < tiles; y++) {
    for (var x = 0u; x < tiles; x++) {
      let at = (corner.y + y * side) * shape.columns + corner.x + x * side;
      subgroupMatrixStore<row_major>(&c, at, sums[y][x], shape.columns);
    }
  }
}

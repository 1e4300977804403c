// C = A * B, a tile at a time through workgroup memory.
const tile = 16u;

struct Shape {
  rows: u32,
  inner: u32,
  columns: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

var<workgroup> tile_a: array<array<f32, tile>, tile>;
var<workgroup> tile_b: array<array<f32, tile>, tile>;

@compute @workgroup_size(tile, tile)
fn multiply(@builtin(global_invocation_id) cell: vec3u, @builtin(local_invocation_id) local: vec3u) {
  var sum = 0.0;
  let tiles = (shape.inner + tile - 1) / tile;
  for (var t = 0u; t < tiles; t++) {
    let k = t * tile + local.xy;
    let in_a = cell.y < shape.rows && k.x < shape.inner;
    let in_b = k.y < shape.inner && cell.x < shape.columns;
    tile_a[local.y][local.x] = select(0.0, a[cell.y * shape.inner + k.x], in_a);
    tile_b[local.y][local.x] = select(0.0, b[k.y * shape.columns + cell.x], in_b);
    workgroupBarrier();
    for (var i = 0u; i < tile; i++) {
      sum += tile_a[local.y][i] * tile_b[i][local.x];
    }
    workgroupBarrier();
  }
  if cell.y < shape.rows && cell.x < shape.columns {
    c[cell.y * shape.columns + cell.x] = sum;
  }
}

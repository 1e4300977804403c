// SPDX-License-Identifier: Apache-2.0
//
// A matrix product. A workgroup makes a tile of 128 by 128, and each invocation keeps 8 by 8 of
// that in registers: four squares of 4 by 4, half a tile apart.

const kTile = 128u;
const kDepth = 8u;  // Of the slices of the operands that workgroup memory holds.
const kStride = kTile / 4 + 1;  // The spare vector spreads a slice's rows over the banks.

// The left operand's lines are its rows, and the right operand's lines are its columns.
struct Shape {
  rows: u32,
  columns: u32,
  depth: u32,
  tiles: u32,
  left_steps: vec2u,  // In elements: to the next line, and along a line.
  right_steps: vec2u,
}

@group(0) @binding(0) var<storage> left: array<f32>;
@group(0) @binding(1) var<storage> right: array<f32>;
@group(0) @binding(2) var<storage, read_write> product: array<f32>;
@group(0) @binding(3) var<uniform> shape: Shape;

// By depth, then by fours of lines.
var<workgroup> left_slice: array<vec4f, kDepth * kStride>;
var<workgroup> right_slice: array<vec4f, kDepth * kStride>;

// The part of each slice that one invocation loads: four lines at one depth.
struct Share {
  lines: vec4u,  // Where they start in the operand.
  depth: u32,
  place: u32,  // In the slice.
}

// Neighbouring lanes go the way that the operand lies in memory. A line past the edge repeats the
// last one, and its results are not stored.
fn share_of(lane: u32, first_line: u32, line_count: u32, steps: vec2u) -> Share {
  let at = select(vec2(lane % 32, lane / 32), vec2(lane / kDepth, lane % kDepth), steps.y == 1);
  let lines = min(first_line + 4 * at.x + vec4u(0, 1, 2, 3), vec4(line_count - 1));
  return Share(lines * steps.x, at.y, at.y * kStride + at.x);
}

fn load_left(share: Share, base: u32) -> vec4f {
  let k = base + share.depth;
  if k >= shape.depth {
    return vec4f();
  }
  let at = share.lines + k * shape.left_steps.y;
  return vec4(left[at.x], left[at.y], left[at.z], left[at.w]);
}

fn load_right(share: Share, base: u32) -> vec4f {
  let k = base + share.depth;
  if k >= shape.depth {
    return vec4f();
  }
  let at = share.lines + k * shape.right_steps.y;
  return vec4(right[at.x], right[at.y], right[at.z], right[at.w]);
}

// Each vector of a square is one of its rows.
fn accumulate(square: mat4x4f, a: vec4f, b: vec4f) -> mat4x4f {
  return mat4x4(fma(a.xxxx, b, square[0]), fma(a.yyyy, b, square[1]),
                fma(a.zzzz, b, square[2]), fma(a.wwww, b, square[3]));
}

fn store(square: mat4x4f, row: u32, column: u32) {
  for (var i = 0u; i < 4; i++) {
    for (var j = 0u; j < 4; j++) {
      if row + i < shape.rows && column + j < shape.columns {
        product[(row + i) * shape.columns + column + j] = square[i][j];
      }
    }
  }
}

// The tiles are numbered, so that any shape fits a dispatch.
@compute @workgroup_size(256)
fn multiply(@builtin(workgroup_id) block: vec3u, @builtin(num_workgroups) blocks: vec3u,
            @builtin(local_invocation_index) lane: u32) {
  let tile = block.y * blocks.x + block.x;
  if tile >= shape.tiles {
    return;
  }
  let across = (shape.columns + kTile - 1) / kTile;
  let top = tile / across * kTile;
  let side = tile % across * kTile;
  let left_share = share_of(lane, top, shape.rows, shape.left_steps);
  let right_share = share_of(lane, side, shape.columns, shape.right_steps);
  let y = lane / 16;
  let x = lane % 16;

  var squares: array<mat4x4f, 4>;
  var next_left = load_left(left_share, 0);
  var next_right = load_right(right_share, 0);
  for (var base = 0u; base < shape.depth; base += kDepth) {
    left_slice[left_share.place] = next_left;
    right_slice[right_share.place] = next_right;
    workgroupBarrier();
    // The next slices are on their way while these are multiplied.
    next_left = load_left(left_share, base + kDepth);
    next_right = load_right(right_share, base + kDepth);
    for (var k = 0u; k < kDepth; k++) {
      let upper = left_slice[k * kStride + y];
      let lower = left_slice[k * kStride + y + 16];
      let near = right_slice[k * kStride + x];
      let far = right_slice[k * kStride + x + 16];
      squares[0] = accumulate(squares[0], upper, near);
      squares[1] = accumulate(squares[1], upper, far);
      squares[2] = accumulate(squares[2], lower, near);
      squares[3] = accumulate(squares[3], lower, far);
    }
    workgroupBarrier();
  }
  store(squares[0], top + 4 * y, side + 4 * x);
  store(squares[1], top + 4 * y, side + 4 * x + kTile / 2);
  store(squares[2], top + 4 * y + kTile / 2, side + 4 * x);
  store(squares[3], top + 4 * y + kTile / 2, side + 4 * x + kTile / 2);
}

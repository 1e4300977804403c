// SPDX-License-Identifier: Apache-2.0
//
// Prefix sums in two sweeps: `reduce` totals each block, and `scan` starts each block from the sum
// of the totals before it. No workgroup waits for another, since WebGPU does not promise that the
// other makes progress.

const kLanes = 128u;
const kRun = 12u;  // The elements of one invocation.
const kBlock = kLanes * kRun;

struct Mode {
  inclusive: u32,
  is_float: u32,
}

@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<storage, read_write> totals: array<u32>;
@group(0) @binding(2) var<uniform> mode: Mode;

// Each run has a spare word if that makes its stride odd, which spreads the runs over the banks.
const kStride = kRun | 1;
var<workgroup> tile: array<u32, kLanes * kStride>;
var<workgroup> sums: array<u32, 2 * kLanes>;

fn add(a: u32, b: u32) -> u32 {
  return select(a + b, bitcast<u32>(bitcast<f32>(a) + bitcast<f32>(b)), mode.is_float != 0);
}

// Zero past the end. It has no branch, so that an invocation's loads are in flight together.
fn load(index: u32) -> u32 {
  let last = arrayLength(&data) - 1;
  return select(0, data[min(index, last)], index <= last);
}

fn place_in_tile(index: u32) -> u32 {
  return index + index / kRun * (kStride - kRun);
}

// Returns the sum of the values of the lanes before this one.
fn sum_before(lane: u32, value: u32) -> u32 {
  // With the lanes moved up by one, an inclusive scan gives the exclusive sums.
  sums[(lane + 1) % kLanes] = select(value, 0, lane == kLanes - 1);
  workgroupBarrier();
  var sum = sums[lane];
  var half = 0u;
  for (var level = 0u; level < 4; level++) {
    let distance = 1u << (2 * level);
    for (var i = 1u; i < 4; i++) {
      if lane >= i * distance {
        sum = add(sums[half + lane - i * distance], sum);
      }
    }
    half ^= kLanes;
    sums[half + lane] = sum;
    workgroupBarrier();
  }
  return sum;
}

@compute @workgroup_size(kLanes)
fn reduce(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  var sum = 0u;
  for (var i = 0u; i < kRun; i++) {
    sum = add(sum, load(block.x * kBlock + i * kLanes + lane));
  }
  let before = sum_before(lane, sum);
  if lane == kLanes - 1 {
    totals[block.x] = add(before, sum);
  }
}

// `totals` holds the sum of all blocks before each. It is not used if there is only one.
@compute @workgroup_size(kLanes)
fn scan(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  // Neighbouring lanes load neighbouring words, and the tile then gives each lane a run.
  let first = block.x * kBlock + lane;
  let start = select(0, totals[block.x], block.x != 0);
  var run: array<u32, kRun>;
  for (var i = 0u; i < kRun; i++) {
    run[i] = load(first + i * kLanes);
  }
  for (var i = 0u; i < kRun; i++) {
    tile[place_in_tile(i * kLanes + lane)] = run[i];
  }
  workgroupBarrier();
  var sum = 0u;
  for (var i = 0u; i < kRun; i++) {
    run[i] = tile[lane * kStride + i];
    sum = add(sum, run[i]);
  }

  var before = add(start, sum_before(lane, sum));
  for (var i = 0u; i < kRun; i++) {
    let after = add(before, run[i]);
    tile[lane * kStride + i] = select(before, after, mode.inclusive != 0);
    before = after;
  }
  workgroupBarrier();
  for (var i = 0u; i < kRun; i++) {
    if first + i * kLanes < arrayLength(&data) {
      data[first + i * kLanes] = tile[place_in_tile(i * kLanes + lane)];
    }
  }
}

// SPDX-License-Identifier: Apache-2.0
//
// One pass of a stable radix sort, on eight bits. `count` counts each block's digits, a scan turns
// the counts into places, and `scatter` moves the keys there. It first sorts its block in workgroup
// memory, so that keys with one digit are written side by side.

const kLanes = 256u;  // Also the number of digits.
const kRun = 15u;  // The keys of one invocation. Odd, for the banks; and a count fits four bits.
const kBlock = kLanes * kRun;

struct Digit {
  shift: u32,
  scalar: u32,  // 0 for u32, 1 for i32 and 2 for f32.
  blocks: u32,
}

@group(0) @binding(0) var<storage> keys: array<u32>;
@group(0) @binding(1) var<storage, read_write> places: array<u32>;  // By digit, then by block.
@group(0) @binding(2) var<uniform> digit: Digit;
@group(0) @binding(3) var<storage, read_write> sorted_keys: array<u32>;
@group(0) @binding(4) var<storage> values: array<u32>;
@group(0) @binding(5) var<storage, read_write> sorted_values: array<u32>;

var<workgroup> histogram: array<atomic<u32>, kLanes>;
// These two fill the 16 KiB that every device has. While keys are ranked, `tile` holds counters.
var<workgroup> tile: array<u32, kBlock>;
var<workgroup> starts: array<u32, kLanes>;

alias Run = array<u32, kRun>;

// The bits that, once flipped, make keys of this sign compare as unsigned integers.
fn flip(negative: bool) -> u32 {
  let sign = select(0x80000000u, 0u, digit.scalar == 0);
  return select(sign, 0xFFFFFFFFu, digit.scalar == 2 && negative);
}

// A key in its unsigned form. Past the end it is the greatest, and so stays at the end.
fn load_key(index: u32) -> u32 {
  let last = arrayLength(&keys) - 1;
  let key = keys[min(index, last)];
  return select(0xFFFFFFFFu, key ^ flip(key >= 0x80000000u), index <= last);
}

fn digit_of(key: u32) -> u32 {
  return (key >> digit.shift) & 255;
}

// Keys past the end count as the last block's last digit, which no place depends on.
@compute @workgroup_size(kLanes)
fn count(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  var run: Run;
  for (var i = 0u; i < kRun; i++) {
    run[i] = load_key(block.x * kBlock + i * kLanes + lane);
  }
  atomicStore(&histogram[lane], 0u);  // wgpu-native does not clear workgroup memory.
  workgroupBarrier();
  for (var i = 0u; i < kRun; i++) {
    atomicAdd(&histogram[digit_of(run[i])], 1u);
  }
  workgroupBarrier();
  places[lane * digit.blocks + block.x] = atomicLoad(&histogram[lane]);
}

// A lane has a counter for each of 16 digits. Digit d is in the low half of word d, and digit d + 8
// in the high half. The words lie by digit and then by lane, with a gap after each eight.
fn counter(word: u32, lane: u32) -> u32 {
  return word * (kLanes + kLanes / 8) + lane + lane / 8;
}

// Replaces each counter with the sum of those before it.
fn scan_counters(lane: u32) {
  const kSums = 9 * kLanes;  // Past the counters: two arrays of sums, each after its zeros.
  const kZeros = kLanes / 4 * 3;
  const kSecond = kZeros + kLanes;
  var own: array<u32, 8>;
  var total = 0u;
  for (var i = 0u; i < 8; i++) {
    own[i] = total;
    total += tile[lane * 9 + i];
  }
  if lane < kZeros {
    tile[kSums + lane] = 0;
    tile[kSums + kSecond + lane] = 0;
  }
  var sum = total;
  let at = kSums + kZeros + lane;
  for (var level = 0u; level < 4; level++) {
    let distance = 1u << (2 * level);
    let here = at + level % 2 * kSecond;
    tile[here] = sum;
    workgroupBarrier();
    sum += tile[here - distance] + tile[here - 2 * distance] + tile[here - 3 * distance];
  }
  if lane == kLanes - 1 {
    tile[kSums] = sum;
  }
  workgroupBarrier();
  // The high digits come after all of the low ones.
  let before = sum - total + (tile[kSums] << 16);
  for (var i = 0u; i < 8; i++) {
    tile[lane * 9 + i] = before + own[i];
  }
}

// Where each key of the lanes' runs goes, if the block is sorted by the four bits at `shift`.
fn rank(lane: u32, run: Run, shift: u32) -> Run {
  var ranks: Run;
  var low = 0u;  // Counts of four bits each, for the digits 0 to 7.
  var high = 0u;
  for (var i = 0u; i < kRun; i++) {
    let bit = ((run[i] >> shift) & 7) * 4;
    let is_high = ((run[i] >> shift) & 8) != 0;
    ranks[i] = (select(low, high, is_high) >> bit) & 15;
    low += select(1u << bit, 0, is_high);
    high += select(0, 1u << bit, is_high);
  }
  workgroupBarrier();
  for (var word = 0u; word < 8; word++) {
    tile[counter(word, lane)] = ((low >> (4 * word)) & 15) | (((high >> (4 * word)) & 15) << 16);
  }
  workgroupBarrier();
  scan_counters(lane);
  workgroupBarrier();
  for (var i = 0u; i < kRun; i++) {
    let bits = run[i] >> shift;
    ranks[i] += (tile[counter(bits & 7, lane)] >> ((bits & 8) * 2)) & 0xFFFF;
  }
  return ranks;
}

// The places of a lane's run.
fn side_by_side(lane: u32) -> Run {
  var at: Run;
  for (var i = 0u; i < kRun; i++) {
    at[i] = lane * kRun + i;
  }
  return at;
}

// The places that make neighbouring lanes touch neighbouring words.
fn interleaved(lane: u32) -> Run {
  var at: Run;
  for (var i = 0u; i < kRun; i++) {
    at[i] = i * kLanes + lane;
  }
  return at;
}

// Each lane puts its words in the tile, and takes others.
fn exchange(words: Run, put_at: Run, take_at: Run) -> Run {
  workgroupBarrier();
  for (var i = 0u; i < kRun; i++) {
    tile[put_at[i]] = words[i];
  }
  workgroupBarrier();
  var taken: Run;
  for (var i = 0u; i < kRun; i++) {
    taken[i] = tile[take_at[i]];
  }
  return taken;
}

// Sorts the block and writes its keys. Returns its values in the same order, and where they go.
fn scatter_keys(block: u32, lane: u32, given_values: Run, has_values: bool) -> array<Run, 2> {
  var run: Run;
  var carried = given_values;
  for (var i = 0u; i < kRun; i++) {
    run[i] = load_key(block * kBlock + i * kLanes + lane);
  }
  starts[lane] = places[lane * digit.blocks + block];

  run = exchange(run, interleaved(lane), side_by_side(lane));
  if has_values {
    carried = exchange(carried, interleaved(lane), side_by_side(lane));
  }
  let low_ranks = rank(lane, run, digit.shift);
  run = exchange(run, low_ranks, side_by_side(lane));
  if has_values {
    carried = exchange(carried, low_ranks, side_by_side(lane));
  }
  let high_ranks = rank(lane, run, digit.shift + 4);
  if has_values {
    carried = exchange(carried, high_ranks, interleaved(lane));
  }
  run = exchange(run, high_ranks, interleaved(lane));

  // The first key with each digit makes that digit's start relative to the tile.
  for (var i = 0u; i < kRun; i++) {
    let at = i * kLanes + lane;
    if at != 0 && digit_of(tile[at - 1]) != digit_of(run[i]) {
      starts[digit_of(run[i])] -= at;
    }
  }
  workgroupBarrier();
  var destinations: Run;
  for (var i = 0u; i < kRun; i++) {
    destinations[i] = starts[digit_of(run[i])] + i * kLanes + lane;
    if destinations[i] < arrayLength(&keys) {
      sorted_keys[destinations[i]] = run[i] ^ flip(run[i] < 0x80000000u);
    }
  }
  return array(carried, destinations);
}

@compute @workgroup_size(kLanes)
fn scatter(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  _ = scatter_keys(block.x, lane, Run(), false);
}

@compute @workgroup_size(kLanes)
fn scatter_pairs(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let last = arrayLength(&keys) - 1;
  var run: Run;
  for (var i = 0u; i < kRun; i++) {
    run[i] = values[min(block.x * kBlock + i * kLanes + lane, last)];
  }
  let moved = scatter_keys(block.x, lane, run, true);
  for (var i = 0u; i < kRun; i++) {
    if moved[1][i] <= last {
      sorted_values[moved[1][i]] = moved[0][i];
    }
  }
}

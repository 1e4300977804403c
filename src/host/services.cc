// SPDX-License-Identifier: Apache-2.0
//
// Each needs only WebGPU's default limits. None waits for another workgroup, since WebGPU does not
// promise that it makes progress.

#include "src/host/services.h"

namespace umber::host {
namespace {

constexpr Service kCopy = {
    "copy",
    {"CopyCmd"},
    R"(@group(0) @binding(0) var<storage> source: array<u32>;
@group(0) @binding(1) var<storage, read_write> destination: array<u32>;

@compute @workgroup_size(256)
fn copy(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let end = min(block.x * 2048 + 2048, arrayLength(&source));
  for (var i = block.x * 2048 + lane; i < end; i += 256) {
    destination[i] = source[i];
  }
}
)",
    R"(  // Copies `count` 32-bit words from one storage buffer to another.
  umber_host::Error CopyCmd(WGPUCommandEncoder encoder, umber_host::Buffer source,
                            umber_host::Buffer destination, std::uint64_t count);
)",
    R"(umber_host::Error Kernels::CopyCmd(WGPUCommandEncoder encoder, umber_host::Buffer source,
                                   umber_host::Buffer destination, std::uint64_t count) {
  umber_host::Error error = runtime_->Narrow(source, count);
  if (error == umber_host::Error::kNone) error = runtime_->Narrow(destination, count);
  if (error != umber_host::Error::kNone || count == 0) return error;
  return runtime_->Run(encoder, runtime::copy::kKernel0, {source, destination}, (count + 7) / 8);
}
)"};

// Scans blocks of 1024, scans their totals in the same way, and adds those to the blocks.
constexpr Service kScan = {
    "scan",
    {"InclusiveScanCmd", "ExclusiveScanCmd"},
    R"(struct Mode { inclusive: u32, is_float: u32 }
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@group(0) @binding(1) var<storage, read_write> totals: array<u32>;
@group(0) @binding(2) var<uniform> mode: Mode;
var<workgroup> sums: array<u32, 64>;

fn add(a: u32, b: u32) -> u32 {
  return select(a + b, bitcast<u32>(bitcast<f32>(a) + bitcast<f32>(b)), mode.is_float != 0);
}

@compute @workgroup_size(64)
fn scan_blocks(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = block.x * 1024 + lane * 16;
  let end = min(first + 16, arrayLength(&data));
  var sum = 0u;
  for (var i = first; i < end; i++) {
    sum = add(sum, data[i]);
  }
  sums[lane] = sum;
  for (var distance = 1u; distance < 64; distance *= 2) {
    workgroupBarrier();
    if lane >= distance { sum = add(sums[lane - distance], sum); }
    workgroupBarrier();
    sums[lane] = sum;
  }
  workgroupBarrier();
  if lane == 63 { totals[block.x] = sum; }
  var before = 0u;
  if lane > 0 { before = sums[lane - 1]; }
  for (var i = first; i < end; i++) {
    let after = add(before, data[i]);
    data[i] = select(before, after, mode.inclusive != 0);
    before = after;
  }
}

@compute @workgroup_size(64)
fn add_totals(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
  let end = min(block.x * 1024 + 1024, arrayLength(&data));
  for (var i = block.x * 1024 + lane; i < end; i += 64) {
    data[i] = add(totals[block.x], data[i]);
  }
}
)",
    R"(  // Each replaces the first `count` elements with their prefix sums. Integers wrap.
  umber_host::Error InclusiveScanCmd(WGPUCommandEncoder encoder, umber_host::Buffer data,
                                     std::uint64_t count,
                                     umber_host::Scalar type = umber_host::Scalar::kU32);
  umber_host::Error ExclusiveScanCmd(WGPUCommandEncoder encoder, umber_host::Buffer data,
                                     std::uint64_t count,
                                     umber_host::Scalar type = umber_host::Scalar::kU32);
)",
    R"(namespace runtime {

// Takes the scratch buffers from `level` on, at most four.
static Error Scan(Runtime& self, WGPUCommandEncoder encoder, Buffer data, std::uint64_t count,
                  umber_host::Scalar type, bool inclusive, std::size_t level = 0) {
  Error error = self.Narrow(data, count);
  if (error != Error::kNone || count == 0) return error;
  const std::uint64_t blocks = (count + 1023) / 1024;
  const Buffer totals = self.Scratch(level, blocks);
  const std::uint32_t mode[] = {inclusive, type == umber_host::Scalar::kF32};
  error = self.Run(encoder, scan::kKernel0, {data, totals, mode}, blocks * 64);
  if (error != Error::kNone || blocks == 1) return error;
  error = Scan(self, encoder, totals, blocks, type, false, level + 1);
  if (error != Error::kNone) return error;
  return self.Run(encoder, scan::kKernel1, {data, totals, mode}, blocks * 64);
}

}  // namespace runtime

umber_host::Error Kernels::InclusiveScanCmd(WGPUCommandEncoder encoder, umber_host::Buffer data,
                                            std::uint64_t count, umber_host::Scalar type) {
  return runtime::Scan(*runtime_, encoder, data, count, type, true);
}

umber_host::Error Kernels::ExclusiveScanCmd(WGPUCommandEncoder encoder, umber_host::Buffer data,
                                            std::uint64_t count, umber_host::Scalar type) {
  return runtime::Scan(*runtime_, encoder, data, count, type, false);
}
)"};

// A radix sort, four bits a pass. Each thread owns a run of 64 keys, which keeps the passes stable.
constexpr Service kSort = {
    "sort",
    {"SortCmd"},
    R"(struct Digit { shift: u32, scalar: u32, runs: u32 }
@group(0) @binding(0) var<storage> keys: array<u32>;
@group(0) @binding(1) var<storage, read_write> places: array<u32>;
@group(0) @binding(2) var<uniform> digit: Digit;
@group(0) @binding(3) var<storage, read_write> sorted: array<u32>;

fn digit_of(key: u32) -> u32 {
  var flip = select(0x80000000u, 0u, digit.scalar == 0);
  if digit.scalar == 2 && key >= 0x80000000u { flip = 0xFFFFFFFFu; }
  return ((key ^ flip) >> digit.shift) & 15;
}

@compute @workgroup_size(64)
fn count(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= digit.runs { return; }
  var counts = array<u32, 16>();
  let end = min(id.x * 64 + 64, arrayLength(&keys));
  for (var i = id.x * 64; i < end; i++) {
    counts[digit_of(keys[i])] += 1u;
  }
  for (var d = 0u; d < 16; d++) {
    places[d * digit.runs + id.x] = counts[d];
  }
}

@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= digit.runs { return; }
  var next = array<u32, 16>();
  for (var d = 0u; d < 16; d++) {
    next[d] = places[d * digit.runs + id.x];
  }
  let end = min(id.x * 64 + 64, arrayLength(&keys));
  for (var i = id.x * 64; i < end; i++) {
    let d = digit_of(keys[i]);
    sorted[next[d]] = keys[i];
    next[d] += 1u;
  }
}
)",
    R"(  // Sorts the first `count` keys, ascending. Floats go by IEEE 754's totalOrder.
  umber_host::Error SortCmd(WGPUCommandEncoder encoder, umber_host::Buffer keys,
                            std::uint64_t count,
                            umber_host::Scalar type = umber_host::Scalar::kU32);
)",
    R"(umber_host::Error Kernels::SortCmd(WGPUCommandEncoder encoder, umber_host::Buffer keys,
                                   std::uint64_t count, umber_host::Scalar type) {
  using umber_host::Error;
  Error error = runtime_->Narrow(keys, count);
  if (error != Error::kNone || count < 2) return error;
  const auto runs = static_cast<std::uint32_t>((count + 63) / 64);
  const umber_host::Buffer places = runtime_->Scratch(4, 16 * runs);
  umber_host::Buffer other = runtime_->Scratch(5, count);
  for (std::uint32_t shift = 0; shift < 32 && error == Error::kNone; shift += 4) {
    const std::uint32_t digit[] = {shift, static_cast<std::uint32_t>(type), runs};
    error = runtime_->Run(encoder, runtime::sort::kKernel0, {keys, places, digit}, runs);
    if (error == Error::kNone) error = ExclusiveScanCmd(encoder, places, 16 * runs);
    if (error != Error::kNone) break;
    error = runtime_->Run(encoder, runtime::sort::kKernel1, {keys, places, digit, other}, runs);
    std::swap(keys, other);
  }
  return error;
}
)"};

// A workgroup makes a tile of 16 by 16. The tiles are numbered, so that any shape fits a dispatch.
constexpr Service kMatMul = {
    "matmul",
    {"MatMulCmd"},
    R"(struct Shape { rows: u32, columns: u32, depth: u32, transposed: u32 }
@group(0) @binding(0) var<storage> left: array<f32>;
@group(0) @binding(1) var<storage> right: array<f32>;
@group(0) @binding(2) var<storage, read_write> product: array<f32>;
@group(0) @binding(3) var<uniform> shape: Shape;
var<workgroup> left_tile: array<array<f32, 16>, 16>;
var<workgroup> right_tile: array<array<f32, 16>, 16>;

fn left_at(row: u32, k: u32) -> f32 {
  if row >= shape.rows || k >= shape.depth { return 0.0; }
  return left[select(row * shape.depth + k, k * shape.rows + row, shape.transposed == 1)];
}

fn right_at(k: u32, column: u32) -> f32 {
  if column >= shape.columns || k >= shape.depth { return 0.0; }
  return right[select(k * shape.columns + column, column * shape.depth + k, shape.transposed == 2)];
}

@compute @workgroup_size(16, 16)
fn multiply(@builtin(workgroup_id) block: vec3u, @builtin(num_workgroups) blocks: vec3u,
            @builtin(local_invocation_id) at: vec3u) {
  let tile = block.y * blocks.x + block.x;
  let across = (shape.columns + 15) / 16;
  let row = tile / across * 16 + at.y;
  let column = tile % across * 16 + at.x;
  var sum = 0.0;
  for (var base = 0u; base < shape.depth; base += 16) {
    left_tile[at.y][at.x] = left_at(row, base + at.x);
    right_tile[at.y][at.x] = right_at(base + at.y, column);
    workgroupBarrier();
    for (var k = 0; k < 16; k++) {
      sum += left_tile[at.y][k] * right_tile[k][at.x];
    }
    workgroupBarrier();
  }
  if row < shape.rows && column < shape.columns { product[row * shape.columns + column] = sum; }
}
)",
    R"(  // product = left * right, in row-major f32, where left is rows by depth and right is depth by
  // columns. A transposed operand is stored the other way round.
  umber_host::Error MatMulCmd(WGPUCommandEncoder encoder, umber_host::Buffer left,
                              umber_host::Buffer right, umber_host::Buffer product,
                              std::uint32_t rows, std::uint32_t columns, std::uint32_t depth,
                              umber_host::Transposed transposed = umber_host::Transposed::kNone);
)",
    R"(umber_host::Error Kernels::MatMulCmd(WGPUCommandEncoder encoder, umber_host::Buffer left,
                                     umber_host::Buffer right, umber_host::Buffer product,
                                     std::uint32_t rows, std::uint32_t columns, std::uint32_t depth,
                                     umber_host::Transposed transposed) {
  using umber_host::Error;
  Error error = runtime_->Narrow(left, std::uint64_t{rows} * depth);
  if (error == Error::kNone) error = runtime_->Narrow(right, std::uint64_t{depth} * columns);
  if (error == Error::kNone) error = runtime_->Narrow(product, std::uint64_t{rows} * columns);
  if (error != Error::kNone || product.size == 0) return error;
  if (depth == 0) left = right = runtime_->Scratch(0, 1);  // An empty range cannot be bound.
  const std::uint64_t tiles = std::uint64_t{(rows + 15) / 16} * ((columns + 15) / 16);
  const std::uint64_t height = (tiles + 32767) / 32768;
  const std::uint32_t shape[] = {rows, columns, depth, static_cast<std::uint32_t>(transposed)};
  return runtime_->Run(encoder, runtime::matmul::kKernel0, {left, right, product, shape},
                       {(tiles + height - 1) / height * 16, height * 16});
}
)"};

}  // namespace

std::vector<const Service*> ServicesOf(const HostOptions& options) {
  std::vector<const Service*> services;
  if (options.copy) services.push_back(&kCopy);
  if (options.scan || options.sort) services.push_back(&kScan);
  if (options.sort) services.push_back(&kSort);
  if (options.matmul) services.push_back(&kMatMul);
  return services;
}

}  // namespace umber::host

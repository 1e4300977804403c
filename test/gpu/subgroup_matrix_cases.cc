// SPDX-License-Identifier: Apache-2.0
//
// Subgroup matrices of 8 by 8, which is the shape that lavapipe has.
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "test/gpu/gpu_case.h"
#include "test/harness/system.h"
#include "test/support/paths.h"

namespace umber::test {
namespace {

constexpr int kSide = 8;

// Row by row.
std::vector<double> MatrixOf(const std::function<int(int row, int column)>& at) {
  std::vector<double> values;
  for (int i = 0; i < kSide * kSide; ++i) values.push_back(at(i / kSide, i % kSide));
  return values;
}

int Operand(int row, int column) { return (row * kSide + column) % 7 - 2; }

int Product(int row, int column, bool transposed) {
  int sum = 0;
  for (int k = 0; k < kSide; ++k)
    sum += Operand(row, k) * (transposed ? Operand(column, k) : Operand(k, column));
  return sum;
}

// `halves` and `bytes` hold `Operand`. The body fills `reals`, or else `out`.
GpuCase MatrixCase(std::string name, const std::string& body, std::vector<double> values) {
  GpuCase test = ComputeCase(std::move(name), R"(
    enable f16, subgroup_matrix;
    @group(0) @binding(1) var<storage, read_write> reals: array<f32>;
    @group(0) @binding(2) var<storage> bytes: array<i32, 16>;
    var<workgroup> halves: array<f16, 64>;
    alias Left = subgroup_matrix_left<f16, 8, 8>;
    alias Right = subgroup_matrix_right<f16, 8, 8>;
    alias Result = subgroup_matrix_result<f32, 8, 8>;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
      halves[i] = f16(i % 7) - 2;
      workgroupBarrier();
      let length = arrayLength(&reals);)" + body + "}",
                             values);
  std::vector<int8_t> bytes;
  for (const double value : MatrixOf(Operand)) bytes.push_back(static_cast<int8_t>(value));
  test.scene.buffers.push_back({{0, 1}, Pack(std::vector<float>(values.size(), 1))});
  test.scene.buffers.push_back({{0, 2}, Pack(bytes)});
  if (body.find("&reals") != std::string::npos)
    test.expected = {{Expected::From::kFloatBuffer, 1, std::move(values)}};
  return OnlyFor({Target::kSpirv}, test);
}

// Lavapipe has its shape through VK_NV_cooperative_matrix2, and is slow to compile many tiles.
GpuCase SampleCase() {
  constexpr uint32_t kRows = 64;
  constexpr uint32_t kInner = 32;
  constexpr uint32_t kColumns = 128;
  constexpr uint16_t kHalves[] = {0, 0x3c00, 0x4000, 0x4200, 0x4400};  // 0 to 4.
  const auto operand = [&](uint32_t count, uint32_t period) {
    std::vector<uint16_t> halves(count);
    for (uint32_t i = 0; i < count; ++i) halves[i] = kHalves[i % period];
    return Pack(halves);
  };
  std::vector<double> product(size_t{kRows} * kColumns);
  for (uint32_t i = 0; i < product.size(); ++i) {
    for (uint32_t k = 0; k < kInner; ++k)
      product[i] += (i / kColumns * kInner + k) % 5 * ((k * kColumns + i % kColumns) % 3);
  }
  return {.name = "Sample",
          .source = absl::StrReplaceAll(
              ReadFile(ProjectPath("samples/native_shaders/matmul_subgroup.wgsl")).value_or(""),
              {{"tiles = 4u", "tiles = 1u"}}),
          .scene = {.buffers = {{{0, 0}, Pack<uint32_t>({kRows, kInner, kColumns, 0})},
                                {{0, 1}, operand(kRows * kInner, 5)},
                                {{0, 2}, operand(kInner * kColumns, 3)},
                                {{0, 3}, Bytes(product.size() * sizeof(float))}},
                    .workgroups = {kColumns / 16, kRows / 16, 1}},
          .expected = {{Expected::From::kFloatBuffer, 3, product}},
          .targets = {Target::kSpirv}};
}

}  // namespace

std::vector<GpuCase> SubgroupMatrixCases() {
  return {
      SampleCase(),
      MatrixCase("MultiplyAccumulate", R"(
        let left = subgroupMatrixLoad<Left, row_major>(&halves, 0, 8);
        let right = subgroupMatrixLoad<Right, col_major>(&halves, 0, 8);
        let sum = subgroupMatrixMultiplyAccumulate(left, right, Result(100));
        subgroupMatrixStore<row_major>(&reals, 0, sum, 8);)",
                 MatrixOf([](int r, int c) { return Product(r, c, true) + 100; })),
      MatrixCase("ScalarsAndOlderForms", R"(
        var all = array<Result, 2>();
        all[length % 3] = subgroupMatrixMultiply<f32>(subgroupMatrixLoad<Left>(&halves, 0, false, 8),
                                                      subgroupMatrixLoad<Right>(&halves, 0, false, 8));
        let scaled = subgroupMatrixScalarMultiply(subgroupMatrixScalarAdd(all[1], 5), 3);
        subgroupMatrixStore(&reals, 0, subgroupMatrixScalarSubtract(scaled, 1), true, 8);)",
                 MatrixOf([](int r, int c) { return (Product(c, r, false) + 5) * 3 - 1; })),
      MatrixCase("Bytes", R"(
        let left = subgroupMatrixLoad<subgroup_matrix_left<i8, 8, 8>, row_major>(&bytes, 0, 2);
        let right = subgroupMatrixLoad<subgroup_matrix_right<i8, 8, 8>, row_major>(&bytes, 0, 2);
        subgroupMatrixStore<row_major>(&out, 0, subgroupMatrixMultiply<i32>(left, right), 8);)",
                 MatrixOf([](int r, int c) { return Product(r, c, false); })),
      // The last row would end one element past the array.
      MatrixCase("OutOfRange", R"(
        let beyond = subgroupMatrixLoad<Result, row_major>(&reals, length - 63, 8);
        workgroupBarrier();
        subgroupMatrixStore<row_major>(&reals, 0, subgroupMatrixScalarAdd(beyond, 2), 8);
        subgroupMatrixStore<row_major>(&reals, length - 63, Result(9), 8);
        subgroupMatrixStore<row_major>(&reals, 0, Result(9), length << 23);)",
                 MatrixOf([](int, int) { return 2; })),
  };
}

}  // namespace umber::test

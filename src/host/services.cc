// SPDX-License-Identifier: Apache-2.0

#include "src/host/services.h"

#include "src/host/runtime_files.h"

namespace umber::host {
namespace {

constexpr char kScalarType[] = "umber_host::Scalar type = umber_host::Scalar::kU32";

constexpr ServiceMethod kCopyMethods[] = {
    {"CopyCmd", "Copies `count` 32-bit words from one storage buffer to another.",
     "umber_host::Buffer source, umber_host::Buffer destination, std::uint64_t count", "", "Copy",
     "::umber_runtime::copy::kShaders, source, destination, count"},
};

constexpr ServiceMethod kScanMethods[] = {
    {"InclusiveScanCmd", "Replaces the first `count` elements with prefix sums. Integers wrap.",
     "umber_host::Buffer data, std::uint64_t count", kScalarType, "Scan",
     "::umber_runtime::scan::kShaders, data, count, type, true"},
    {"ExclusiveScanCmd", "The same, but each sum leaves its own element out.",
     "umber_host::Buffer data, std::uint64_t count", kScalarType, "Scan",
     "::umber_runtime::scan::kShaders, data, count, type, false"},
};

constexpr ServiceMethod kSortMethods[] = {
    {"SortCmd", "Sorts the first `count` keys, ascending. Floats go by IEEE 754's totalOrder.",
     "umber_host::Buffer keys, std::uint64_t count", kScalarType, "Sort",
     "::umber_runtime::sort::kShaders, ::umber_runtime::scan::kShaders,\n"
     "      keys, std::nullopt, count, type"},
    {"SortPairsCmd", "Sorts keys, and moves a 32-bit value with each. Equal keys keep their order.",
     "umber_host::Buffer keys, umber_host::Buffer values, std::uint64_t count", kScalarType, "Sort",
     "::umber_runtime::sort::kShaders, ::umber_runtime::scan::kShaders,\n"
     "      keys, values, count, type",
     true},
};

constexpr ServiceMethod kMatMulMethods[] = {
    {"MatMulCmd",
     "product = left * right, in row-major f32, where left is rows by depth and right is depth by\n"
     "  // columns. A transposed operand is stored the other way round.",
     "umber_host::Buffer left, umber_host::Buffer right, umber_host::Buffer product,\n"
     "      std::uint32_t rows, std::uint32_t columns, std::uint32_t depth",
     "umber_host::Transposed transposed = umber_host::Transposed::kNone", "MatMul",
     "::umber_runtime::matmul::kShaders, left, right, product, rows, columns, depth, transposed"},
};

constexpr Service kCopy = {"copy", embedded::kServicesCopyWgsl, embedded::kServicesCopyH,
                           kCopyMethods};
constexpr Service kScan = {"scan", embedded::kServicesScanWgsl, embedded::kServicesScanH,
                           kScanMethods};
constexpr Service kSort = {"sort", embedded::kServicesSortWgsl, embedded::kServicesSortH,
                           kSortMethods};
constexpr Service kMatMul = {"matmul", embedded::kServicesMatmulWgsl, embedded::kServicesMatmulH,
                             kMatMulMethods};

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

// SPDX-License-Identifier: Apache-2.0
//
// Dispatches sort.wgsl.
#ifndef UMBER_SRC_HOST_RUNTIME_SERVICES_SORT_H_
#define UMBER_SRC_HOST_RUNTIME_SERVICES_SORT_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "src/host/runtime/services/scan.h"

namespace umber_runtime {

// There are four passes, so the keys end in the buffer where they began.
inline Error Sort(ComputeCall call, List<Shaders> kernels, List<Shaders> scan_kernels, Buffer keys,
                  std::optional<Buffer> values, std::uint64_t count, umber_host::Scalar type) {
  constexpr std::uint64_t kSortBlock = 3840;  // As kBlock in the WGSL.
  call.Narrow("keys", keys, count);
  if (values) call.Narrow("values", *values, count);
  if (!call.ok() || count < 2) return call.Record();

  const auto blocks = static_cast<std::uint32_t>(DivideUp(count, kSortBlock));
  const Buffer places = call.Scratch(std::uint64_t{256} * blocks);
  Buffer other_keys = call.Scratch(count);
  Buffer other_values = values ? call.Scratch(count) : Buffer();
  for (std::uint32_t shift = 0; shift < 32; shift += 8) {
    const void* digit = call.Words({shift, static_cast<std::uint32_t>(type), blocks});
    call.AddBlocks(kernels[0], {keys, places, digit}, blocks);
    AddScan(call, scan_kernels, places, umber_host::Scalar::kU32, false);
    if (values) {
      call.AddBlocks(kernels[2], {keys, places, digit, other_keys, *values, other_values}, blocks);
      std::swap(*values, other_values);
    } else {
      call.AddBlocks(kernels[1], {keys, places, digit, other_keys}, blocks);
    }
    std::swap(keys, other_keys);
  }
  return call.Record();
}

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_SERVICES_SORT_H_

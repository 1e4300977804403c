// SPDX-License-Identifier: Apache-2.0
//
// Dispatches scan.wgsl.
#ifndef UMBER_SRC_HOST_RUNTIME_SERVICES_SCAN_H_
#define UMBER_SRC_HOST_RUNTIME_SERVICES_SCAN_H_

#include <cstdint>

#include "src/host/runtime/runtime.h"

namespace umber_runtime {

// The totals of the blocks are scanned in the same way, so this goes at most three deep.
inline void AddScan(ComputeCall& call, List<Shaders> kernels, Buffer data, umber_host::Scalar type,
                    bool inclusive) {
  constexpr std::uint64_t kScanBlock = 1536;  // As kBlock in the WGSL.
  const std::uint64_t blocks = DivideUp(data.size / 4, kScanBlock);
  const Buffer totals = call.Scratch(blocks);
  const void* mode = call.Words({inclusive, type == umber_host::Scalar::kF32});
  if (blocks > 1) {
    call.AddBlocks(kernels[0], {data, totals, mode}, blocks);
    AddScan(call, kernels, totals, type, false);
  }
  call.AddBlocks(kernels[1], {data, totals, mode}, blocks);
}

inline Error Scan(ComputeCall call, List<Shaders> kernels, Buffer data, std::uint64_t count,
                  umber_host::Scalar type, bool inclusive) {
  call.Narrow("data", data, count);
  if (call.ok() && count != 0) AddScan(call, kernels, data, type, inclusive);
  return call.Record();
}

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_SERVICES_SCAN_H_

// SPDX-License-Identifier: Apache-2.0
//
// Dispatches copy.wgsl.
#ifndef UMBER_SRC_HOST_RUNTIME_SERVICES_COPY_H_
#define UMBER_SRC_HOST_RUNTIME_SERVICES_COPY_H_

#include <cstdint>

#include "src/host/runtime/runtime.h"

namespace umber_runtime {

inline Error Copy(ComputeCall call, List<Shaders> kernels, Buffer source, Buffer destination,
                  std::uint64_t count) {
  constexpr std::uint64_t kCopyBlock = 2048;  // As kBlock in the WGSL.
  call.Narrow("source", source, count);
  call.Narrow("destination", destination, count);
  if (call.ok() && count != 0) {
    call.AddBlocks(kernels[0], {source, destination}, DivideUp(count, kCopyBlock));
  }
  return call.Record();
}

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_SERVICES_COPY_H_

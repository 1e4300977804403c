// SPDX-License-Identifier: Apache-2.0
//
// Dispatches matmul.wgsl.
#ifndef UMBER_SRC_HOST_RUNTIME_SERVICES_MATMUL_H_
#define UMBER_SRC_HOST_RUNTIME_SERVICES_MATMUL_H_

#include <cstdint>

#include "src/host/runtime/runtime.h"

namespace umber_runtime {

inline Error MatMul(ComputeCall call, List<Shaders> kernels, Buffer left, Buffer right,
                    Buffer product, std::uint32_t rows, std::uint32_t columns, std::uint32_t depth,
                    umber_host::Transposed transposed) {
  constexpr std::uint64_t kTile = 128;  // As in the WGSL.
  call.Narrow("left", left, std::uint64_t{rows} * depth);
  call.Narrow("right", right, std::uint64_t{depth} * columns);
  call.Narrow("product", product, std::uint64_t{rows} * columns);
  if (!call.ok() || product.size == 0) return call.Record();
  if (depth == 0) left = right = call.Scratch(1);  // An empty range cannot be bound.

  const auto tiles = static_cast<std::uint32_t>(DivideUp(rows, kTile) * DivideUp(columns, kTile));
  const bool left_flipped = transposed == umber_host::Transposed::kLeft;
  const bool right_flipped = transposed == umber_host::Transposed::kRight;
  const void* shape = call.Words({rows, columns, depth, tiles,                        //
                                  left_flipped ? 1 : depth, left_flipped ? rows : 1,  //
                                  right_flipped ? depth : 1, right_flipped ? 1 : columns});
  const std::uint64_t height = DivideUp(tiles, 32768);
  const Threads threads = {DivideUp(tiles, height) * kernels[0].workgroup.size[0], height};
  return call.Add(kernels[0], {left, right, product, shape}, threads).Record();
}

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_SERVICES_MATMUL_H_

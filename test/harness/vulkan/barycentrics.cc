// SPDX-License-Identifier: Apache-2.0
#include "test/harness/vulkan/barycentrics.h"

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "spirv/unified1/spirv.hpp"

namespace umber::test {

void ReadBarycentricsFromVaryings(std::vector<uint32_t>& module, uint32_t location) {
  constexpr size_t kHeaderWords = 5;
  std::vector<uint32_t> changed(module.begin(), module.begin() + kHeaderWords);
  for (size_t at = kHeaderWords; at < module.size(); at += module[at] >> spv::WordCountShift) {
    const std::span<const uint32_t> in(&module[at], module[at] >> spv::WordCountShift);
    const uint32_t op = in[0] & spv::OpCodeMask;
    if (op == spv::OpCapability && in[1] == spv::CapabilityFragmentBarycentricKHR) continue;
    if (op == spv::OpExtension && std::string_view(reinterpret_cast<const char*>(&in[1])) ==
                                      "SPV_KHR_fragment_shader_barycentric") {
      continue;
    }
    const bool is_builtin = op == spv::OpDecorate && in[2] == spv::DecorationBuiltIn;
    if (is_builtin && in[3] == spv::BuiltInBaryCoordKHR) {
      changed.insert(changed.end(), {in[0], in[1], spv::DecorationLocation, location});
    } else if (is_builtin && in[3] == spv::BuiltInBaryCoordNoPerspKHR) {
      changed.insert(changed.end(), {in[0], in[1], spv::DecorationLocation, location + 1,
                                     3 << spv::WordCountShift | spv::OpDecorate, in[1],
                                     spv::DecorationNoPerspective});
    } else {
      changed.insert(changed.end(), in.begin(), in.end());
    }
  }
  module = std::move(changed);
}

}  // namespace umber::test

// SPDX-License-Identifier: Apache-2.0
//
// Calls the real FXC and DXC, under Wine. tools/oracles/hlsl installs them.
#ifndef UMBER_TEST_HARNESS_HLSL_COMPILERS_H_
#define UMBER_TEST_HARNESS_HLSL_COMPILERS_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace umber::test {

enum class HlslCompiler : uint8_t { kFxc, kDxc, kDxcToSpirv };

struct HlslRequest {
  HlslCompiler compiler = HlslCompiler::kDxc;
  std::string_view source;
  std::string entry_point;
  std::string profile;             // Such as "cs_6_0".
  std::vector<std::string> flags;  // As on its command line.
};

struct HlslReply {
  std::string messages;
  std::string object;  // DXBC, DXIL or SPIR-V. Empty if the source was refused.
};

bool HlslCompilersInstalled();

// One reply for each request. A request that crashes its compiler, or takes it half a minute of
// processor time, fails alone.
std::vector<HlslReply> CompileHlsl(std::span<const HlslRequest> requests);

}  // namespace umber::test

#endif  // UMBER_TEST_HARNESS_HLSL_COMPILERS_H_

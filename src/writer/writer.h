// SPDX-License-Identifier: Apache-2.0
//
// What each back end provides.
#ifndef UMBER_SRC_WRITER_WRITER_H_
#define UMBER_SRC_WRITER_WRITER_H_

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/transform/capabilities.h"
#include "src/transform/lowered.h"
#include "src/transform/order.h"
#include "umber/generate.h"
#include "umber/options.h"

namespace umber::writer {

struct Job {
  const transform::Lowered& lowered;
  const Options& options;
  Arena& arena;
  Diagnostics& diagnostics;  // For what the target cannot express.
  // `slots` already has an entry for each of `lowered.resources`, in order. The writer sets their
  // `name`s, and `spirv` or `text`, `entry_point` and `version`. Past `limits::kOutputBytes`, it
  // abandons the arena with `Failure::kOutputSize`.
  Output& output;
};

// Keeps `Output::device_features` sorted, with each name once.
inline void AddDeviceFeature(Output& output, std::string_view name) {
  std::vector<std::string>& features = output.device_features;
  const auto place = std::lower_bound(features.begin(), features.end(), name);
  if (place == features.end() || *place != name) features.emplace(place, name);
}

struct Backend {
  // Also reports options that are wrong for the target.
  transform::Capabilities (*capabilities)(const Options& options, Diagnostics& diagnostics);
  void (*write)(const Job& job);
  transform::Order order;
};

// Each is defined in its writer's folder, which a build may leave out.
extern const Backend kSpirv;
extern const Backend kMsl;
extern const Backend kHlsl;  // For DXC and FXC.
extern const Backend kGlsl;

// As `kMsl.write`, but the text can share a file with that of the module's other entry points. The
// file must start with what `WriteMslFileHead` gives to `append`.
void WriteMslModulePart(const Job& job);
void WriteMslFileHead(const Options& options, const std::vector<std::string>& compiler_flags,
                      absl::FunctionRef<void(std::string_view)> append);

}  // namespace umber::writer

#endif  // UMBER_SRC_WRITER_WRITER_H_

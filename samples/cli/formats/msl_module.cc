// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/msl_module.h"

#include <utility>

#include "umber/msl_module.h"

namespace umber::cli {

void WriteMslModule(const Program& program, Translation& translation) {
  MslModule module = GenerateMslModule(program, translation.options);
  if (translation.Keep(module)) translation.artifacts.push_back({std::move(module.text)});
}

}  // namespace umber::cli

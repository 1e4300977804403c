// SPDX-License-Identifier: Apache-2.0
//
// Any bytes as a SPIR-V module, which is then inspected and edited.
#include <algorithm>

#include "fuzzers/fuzzer.h"
#include "umber/reflection.h"
#include "umber/spirv_module.h"

namespace umber::fuzz {

const bool kReadsWgsl = false;

void Fuzz(std::string_view input) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(input));
  SpirvModule module;
  if (module.Decode(bytes)) return;
  const std::vector<uint32_t> words = module.Encode();
  Require(std::ranges::equal(std::as_bytes(std::span(words)), bytes),
          "an unedited module comes back byte for byte");

  module.MissingCapabilities();
  for (const SpirvModule::Function& function : module.functions) module.ExecutionModes(function.id);
  if (Reflection reflection; !module.Reflect(reflection)) {
    FormatReflectionJson(reflection);
    FormatDescriptorMap(reflection);
  }

  const BindingMapping mappings[] = {{{0, 0}, {1, 7}}, {{0, 1}, {0, 0}}};
  module.RemapBindings(mappings);
  const std::optional<SpirvError> error = module.Check();
  Require(!error, "a module with other bindings decodes", error ? error->message : "");
  module.StripDebugInfo();
  module.Encode();
}

}  // namespace umber::fuzz

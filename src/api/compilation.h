// SPDX-License-Identifier: Apache-2.0
//
// Takes one entry point, or a module as WGSL, from a valid program to its output.
#ifndef UMBER_SRC_API_COMPILATION_H_
#define UMBER_SRC_API_COMPILATION_H_

#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "src/writer/writer.h"
#include "umber/generate.h"

namespace umber {

struct Compilation {
  static constexpr size_t kFirstBlock = 32768;

  Compilation(const Program& valid, const Options& wanted) : program(valid), options(wanted) {}

  // It may throw std::bad_alloc.
  Output Run();

  const Program& program;
  const Options& options;
  // If set, it takes the place of the target's writer, and lowering ends with the transform that
  // `stop_after` names, if any.
  void (*write)(const writer::Job&) = nullptr;
  std::string_view stop_after;
  // If set, it may change the lowered tree before the writer gets it.
  std::optional<absl::FunctionRef<void(transform::Lowered&, const transform::Capabilities&)>>
      revise;

  Arena arena{options.memory_budget, kFirstBlock};
  Failure failure = Failure::kNone;
  const transform::Lowered* lowered = nullptr;  // Null for WGSL, and after an error.
};

// Calls `work` if the program is valid, and otherwise gives its diagnostics.
template <typename Result, typename Work>
Result FromValidProgram(const Program& program, Work work) {
  const auto checked = [&]() -> Result {
    if (program.ok()) return work();
    return {.diagnostics = {program.diagnostics().begin(), program.diagnostics().end()}};
  };
  return GuardMemory(checked, OutOfMemoryResult<Result>);
}

}  // namespace umber

#endif  // UMBER_SRC_API_COMPILATION_H_

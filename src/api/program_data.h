// SPDX-License-Identifier: Apache-2.0
//
// What a `Program` holds, and the one way into it for the rest of the library.
#ifndef UMBER_SRC_API_PROGRAM_DATA_H_
#define UMBER_SRC_API_PROGRAM_DATA_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "umber/diagnostic.h"
#include "umber/program.h"

namespace umber {

struct Program::Data {
  Data(const ParseOptions& parse_options, size_t first_block)
      : options(parse_options), arena(options.memory_budget, first_block), module(arena) {}
  ~Data() { delete printed.load(); }

  ParseOptions options;
  Arena arena;
  ast::Module module;
  std::span<const ast::Function*> entry_points_by_name;
  std::vector<Diagnostic> diagnostics;
  bool ok = false;
  std::shared_ptr<const void> borrowed;  // Owns any text that the module has not copied.

  // Set if the files no longer say what the tree does. `source()` then prints the tree, and keeps
  // the text. It is a pointer so that a host that only parses links no writer.
  std::string (*print)(const Program&) = nullptr;
  mutable std::atomic<const std::string*> printed = nullptr;
};

// Whether a program differs from the one that it is made from. A clone keeps its text and warnings.
enum class Derivation : uint8_t { kChanged, kClone };

struct ProgramAccess {
  // Makes the tree of a module, under the arena's `Run`. Returns what errors kept out of it, or
  // nothing if it is not fit to resolve.
  using Fill = absl::FunctionRef<std::optional<ast::Omissions>(ast::Module&, Arena&, Diagnostics&)>;

  // Resolves the module that `fill` makes. `source_bytes` is a guess at its size as text.
  static Program Build(const ParseOptions& options, size_t source_bytes, Fill fill);

  // The same, with the options of `original`, which is returned as it is unless it is `ok`. The
  // module starts with a copy of the original's files, at the same offsets. Its tree must not point
  // into the original, so that a long series of transforms keeps only its last program alive.
  static Program Derive(const Program& original, Fill fill,
                        Derivation derivation = Derivation::kChanged);

  // `Build`, for a module that its files do not spell out, as a linked one. `amend` may change the
  // diagnostics, and returns the owner of any text that the module has not copied.
  using Amend = absl::FunctionRef<std::shared_ptr<const void>(std::vector<Diagnostic>&)>;
  static Program Assemble(const ParseOptions& options, size_t source_bytes, Fill fill, Amend amend);

  // False only if memory ran out. The next two need it.
  static bool HasModule(const Program& program) { return program.data_ != nullptr; }
  // Resolved only if the program is `ok`.
  static const ast::Module& ModuleOf(const Program& program) { return program.data_->module; }
  static const ParseOptions& OptionsOf(const Program& program) { return program.data_->options; }

  // Null if there is none. The program must be `ok`.
  static const ast::Function* FindEntryPoint(const Program& program, std::string_view name);
  // The same, but it reports an error if there is none, and an empty name means the only one.
  static const ast::Function* SelectEntryPoint(const Program& program, std::string_view name,
                                               Diagnostics& diagnostics);

  // These give a program with no source, which is not `ok`. The first allocates nothing.
  static Program OutOfMemory() { return Program(nullptr); }
  static Program Failed(std::vector<Diagnostic> diagnostics);

 private:
  static std::string Print(const Program& program);
  static std::shared_ptr<Program::Data> Check(const ParseOptions& options, size_t source_bytes,
                                              Fill fill);
};

}  // namespace umber

#endif  // UMBER_SRC_API_PROGRAM_DATA_H_

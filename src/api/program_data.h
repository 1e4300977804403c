// SPDX-License-Identifier: Apache-2.0
//
// What a `Program` holds.
#ifndef UMBER_SRC_API_PROGRAM_DATA_H_
#define UMBER_SRC_API_PROGRAM_DATA_H_

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "umber/diagnostic.h"
#include "umber/program.h"

namespace umber {

struct Program::Data {
  Data(size_t budget, size_t first_block) : arena(budget, first_block), module(arena) {}

  Arena arena;
  ast::Module module;
  std::span<const ast::Function*> entry_points_by_name;
  std::vector<Diagnostic> diagnostics;
  bool ok = false;
};

struct ProgramAccess {
  // `Program::Parse`, with no guard.
  static Program Parse(std::string_view source, const ParseOptions& options);

  // Resolved only if the program is `ok`.
  static const ast::Module& ModuleOf(const Program& program) { return program.data_->module; }
  // Null if there is none. The program must be `ok`.
  static const ast::Function* FindEntryPoint(const Program& program, std::string_view name);

  // These give a program with no source, which is not `ok`. The first allocates nothing.
  static Program OutOfMemory() { return Program(nullptr); }
  static Program Failed(std::vector<Diagnostic> diagnostics) {
    auto data = std::make_shared<Program::Data>(0, 0);
    data->diagnostics = std::move(diagnostics);
    return Program(std::move(data));
  }
};

}  // namespace umber

#endif  // UMBER_SRC_API_PROGRAM_DATA_H_

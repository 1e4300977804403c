// SPDX-License-Identifier: Apache-2.0
//
// What a `Program` holds.
#ifndef UMBER_SRC_API_PROGRAM_DATA_H_
#define UMBER_SRC_API_PROGRAM_DATA_H_

#include <cstddef>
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
  std::vector<Diagnostic> diagnostics;
  bool ok = false;
};

struct ProgramAccess {
  // Resolved only if the program is `ok`.
  static const ast::Module& ModuleOf(const Program& program) { return program.data_->module; }

  // A program with no source, which is not `ok`.
  static Program Failed(std::vector<Diagnostic> diagnostics) {
    auto data = std::make_shared<Program::Data>(0, 0);
    data->diagnostics = std::move(diagnostics);
    return Program(std::move(data));
  }
};

}  // namespace umber

#endif  // UMBER_SRC_API_PROGRAM_DATA_H_

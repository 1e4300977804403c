// SPDX-License-Identifier: Apache-2.0
//
// Which declarations a changed module keeps, and under which names.
#ifndef UMBER_SRC_COPY_NAMES_H_
#define UMBER_SRC_COPY_NAMES_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/module.h"
#include "src/ast/names/symbol.h"
#include "src/base/arena.h"
#include "src/base/vector.h"
#include "src/copy/changes.h"

namespace umber::copy {

// Short names are handed out by position, so renaming what was renamed changes nothing, and no name
// hides another.
class Names {
 public:
  Names(const ast::Module& module, const Changes& changes, Arena& arena);

  bool Keeps(const ast::Declaration& declaration) const {
    return changes_.entry_point == nullptr || uses_[IndexOf(declaration.symbol)].is_reached;
  }
  std::string_view AtModuleScope(ast::Symbol symbol) const {
    const std::string_view name = uses_[IndexOf(symbol)].new_name;
    return name.empty() ? module_.symbols->TextOf(symbol) : name;
  }
  std::string_view OfLocal(const ast::Variable& local) {
    return changes_.rename ? ShortName(first_local_name_ + local.id) : local.name;
  }
  std::string_view ShortName(uint32_t index);

 private:
  // What becomes of a symbol at module scope.
  struct Use {
    std::string_view new_name;
    bool is_reached;
    bool is_for_host;
  };

  void MarkReached(const ast::Function& entry_point);
  bool HostNames(const ast::Declaration& declaration) const;

  const ast::Module& module_;
  const Changes& changes_;
  Arena& arena_;
  std::span<Use> uses_;  // By symbol.
  Vector<std::string_view> short_names_;
  uint64_t next_spelling_ = 0;
  uint32_t first_local_name_ = 0;
};

}  // namespace umber::copy

#endif  // UMBER_SRC_COPY_NAMES_H_

// SPDX-License-Identifier: Apache-2.0
//
// Gives each thing a WGSL identifier that is as close to the module's name for it as can be, and
// hides nothing.
#ifndef UMBER_SRC_READER_SPIRV_DRAFT_NAMES_H_
#define UMBER_SRC_READER_SPIRV_DRAFT_NAMES_H_

#include <cstdint>
#include <string_view>

#include "src/ast/builder.h"
#include "src/base/arena.h"
#include "src/base/vector.h"

namespace umber::reader::spirv {

class Names {
 public:
  Names(ast::Builder& builder, Arena& arena)
      : builder_(builder), claims_(arena, 128), temporaries_(arena) {}

  // All module-scope names must be taken before the first local one.
  ast::Symbol Global(std::string_view wish) { return Take(wish, &Claim::scope, kModuleScope); }
  // Starts a function or a struct.
  void OpenScope() {
    ++scope_;
    next_temporary_ = 0;
  }
  ast::Symbol Local(std::string_view wish);
  ast::Symbol Member(std::string_view wish) { return Take(wish, &Claim::structure, scope_); }

 private:
  static constexpr uint32_t kModuleScope = UINT32_MAX;

  // The last scopes that took a symbol.
  struct Claim {
    uint32_t scope = 0;
    uint32_t structure = 0;
    uint32_t suffix_scope = 0;
    uint32_t suffix = 0;  // The last one given to this stem in `suffix_scope`.
  };

  ast::Symbol Take(std::string_view wish, uint32_t Claim::* kind, uint32_t scope);
  bool TryToTake(ast::Symbol symbol, uint32_t Claim::* kind, uint32_t scope);
  ast::Symbol Numbered(std::string_view stem, std::string_view separator, uint32_t number);

  ast::Builder& builder_;
  Vector<Claim> claims_;  // By symbol.
  Vector<ast::Symbol> temporaries_;
  uint32_t scope_ = 0;
  uint32_t next_temporary_ = 0;
};

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_DRAFT_NAMES_H_

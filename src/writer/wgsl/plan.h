// SPDX-License-Identifier: Apache-2.0
//
// Which declarations to print, and under which names.
#ifndef UMBER_SRC_WRITER_WGSL_PLAN_H_
#define UMBER_SRC_WRITER_WGSL_PLAN_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/declaration.h"
#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/vector.h"
#include "src/writer/wgsl/writer.h"

namespace umber::writer::wgsl {

// Short names are handed out by position, so renaming what was renamed changes nothing, and no name
// shadows another.
class Plan {
 public:
  Plan(const ast::Module& module, const Changes& changes, Arena& arena);

  bool Keeps(const ast::Declaration& declaration) const { return !names_[declaration.id].empty(); }
  std::string_view NameOf(const ast::Declaration& declaration);
  std::string_view MemberName(std::string_view written, uint32_t index) {
    return changes_.rename ? ShortName(index) : written;
  }

 private:
  void KeepReached(const ast::Function& entry_point);
  bool HostNames(const ast::Declaration& declaration) const;
  std::string_view ShortName(uint32_t index);

  const ast::Module& module_;
  const Changes& changes_;
  Arena& arena_;
  std::span<std::string_view> names_;  // By `Declaration::id`; empty for those left out.
  std::span<bool> taken_;              // By symbol.
  Vector<std::string_view> short_names_;
  uint64_t next_spelling_ = 0;
  uint32_t first_local_name_ = 0;
};

}  // namespace umber::writer::wgsl

#endif  // UMBER_SRC_WRITER_WGSL_PLAN_H_

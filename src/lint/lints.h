// SPDX-License-Identifier: Apache-2.0
//
// The lints. Each reads a valid program under `Arena::Run`, and reports through `Linter::Warn`.
#ifndef UMBER_SRC_LINT_LINTS_H_
#define UMBER_SRC_LINT_LINTS_H_

#include <bitset>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <vector>

#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/syntax/index.h"
#include "umber/program.h"

namespace umber::lint {

enum class Rule : uint8_t { kUnreachable, kUnused, kUnusedBinding, kPadding, kLoop, kWorkgroup };
inline constexpr std::string_view kRuleNames[] = {"unreachable-code", "unused-declaration",
                                                  "unused-binding",   "struct-padding",
                                                  "loop-counter",     "workgroup-limit"};

struct Linter {
  bool Wants(Rule rule) const { return rules[static_cast<size_t>(rule)]; }

  template <typename... Pieces>
  Report Warn(Rule rule, Span span, std::string_view format, Pieces... pieces) const {
    if (!Wants(rule)) return Report(nullptr);
    return diagnostics.Add(Severity::kWarning, span, ast::NameOf(kRuleNames, rule).data(), format,
                           pieces...);
  }

  const ast::Module& module;
  std::bitset<std::size(kRuleNames)> rules;
  Arena& arena;
  Diagnostics& diagnostics;
};

// dead_code.cc
void FindUnreachableCode(const Linter& linter, const syntax::Index& index);
void FindUnusedDeclarations(const Linter& linter, const syntax::Index& index);

// padding.cc
void FindPadding(const Linter& linter);

// entry_points.cc. What only lowering can tell is gathered first, outside `Arena::Run`.
struct LoweredFacts {
  struct Workgroup {
    const ast::Function* entry_point;
    uint32_t size[3];
    uint64_t bytes;
  };

  std::vector<Span> counted_loops;  // In order, once each.
  std::vector<Workgroup> workgroups;
};
LoweredFacts LowerEntryPoints(const Program& program);
void ReportLoweredFacts(const Linter& linter, const LoweredFacts& facts);

}  // namespace umber::lint

#endif  // UMBER_SRC_LINT_LINTS_H_

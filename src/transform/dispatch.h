// SPDX-License-Identifier: Apache-2.0
//
// A `switch` on the kind of an expression, for the walks that visit every node. It is one call
// through a table, so a leaf does not pay for the registers that the other cases save.
#ifndef UMBER_SRC_TRANSFORM_DISPATCH_H_
#define UMBER_SRC_TRANSFORM_DISPATCH_H_

#include <array>
#include <cstddef>

#include "src/ast/expression.h"
#include "src/base/arena.h"

namespace umber::transform {

template <auto kMethod, typename Method = decltype(kMethod)>
struct Case;

template <auto kMethod, typename Result, typename Walker, typename Node, typename... Arguments>
struct Case<kMethod, Result (Walker::*)(const Node&, Arguments...)> {
  static constexpr auto kIndex = static_cast<size_t>(Node::kKind);

  static Result Call(Walker& walker, const ast::Expression& expression, Arguments... arguments) {
    return (walker.*kMethod)(expression.As<Node>(), arguments...);
  }
  static Result Refuse(Walker& /*walker*/, const ast::Expression& /*expression*/, Arguments...) {
    Arena::Abandon(Failure::kInternal, "an expression of a kind that this phase does not take");
  }
};

template <typename First, typename... Others>
inline constexpr auto kCaseTable = [] {
  std::array<decltype(&First::Call), static_cast<size_t>(ast::ExpressionKind::kInput) + 1> table;
  table.fill(&First::Refuse);
  table[First::kIndex] = &First::Call;
  ((table[Others::kIndex] = &Others::Call), ...);
  return table;
}();

// Calls the one of `kMethods` whose first parameter is the struct of `expression`.
template <auto... kMethods, typename Walker, typename... Arguments>
auto Dispatch(Walker& walker, const ast::Expression& expression, Arguments... arguments) {
  const auto kind = static_cast<size_t>(expression.kind);
  return kCaseTable<Case<kMethods>...>[kind](walker, expression, arguments...);
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_DISPATCH_H_

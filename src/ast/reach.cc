// SPDX-License-Identifier: Apache-2.0

#include "src/ast/reach.h"

#include <utility>

#include "src/base/map.h"
#include "src/base/vector.h"

namespace umber::ast {

Reach ReachOf(const Function& root, Arena& arena) {
  Vector<ReachedFunction> functions(arena, 4);
  Vector<ReachedVariable> variables(arena);
  Map<const void*, bool> seen(arena);
  const auto add_uses = [&](List<Use> uses, uint32_t user) {
    for (const Use& use : uses) {
      if (!std::exchange(seen[use.variable], true)) variables.Push({use.variable, user, use.span});
    }
  };

  functions.Push({&root, 0, root.span});
  for (uint32_t i = 0; i < functions.size(); ++i) {
    const Summary& summary = functions[i].function->summary;
    add_uses(summary.uses, i);
    for (const CallSite& call : summary.calls) {
      if (!std::exchange(seen[call.callee], true)) functions.Push({call.callee, i, call.span});
    }
  }
  for (size_t i = 0; i < variables.size(); ++i)
    add_uses(variables[i].variable->uses, variables[i].user);
  return {functions.list(), variables.list()};
}

}  // namespace umber::ast

// SPDX-License-Identifier: Apache-2.0
//
// What a function requires of its callers and passes on to them: the spec's tags. They are read off
// the function's graph, which is also where failures are found and explained.
#ifndef UMBER_SRC_RESOLVER_UNIFORMITY_TAGS_H_
#define UMBER_SRC_RESOLVER_UNIFORMITY_TAGS_H_

#include <cstdint>
#include <span>

#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/names/enumerants.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/vector.h"
#include "src/resolver/uniformity/graph.h"

namespace umber::resolver::uniformity {

// A graph starts with two nodes for each parameter: its value, and what it points at.
constexpr NodeId ValueNodeOf(uint32_t parameter) { return 1 + 2 * parameter; }
constexpr NodeId PointeeNodeOf(uint32_t parameter) { return 2 + 2 * parameter; }

// That the control flow at a call, or one of its arguments, be uniform.
struct Requirement {
  NodeId node;
  Scope scope;
  ast::SeverityControl severity;
  const ast::Call* call;
  const ast::Expression* argument;  // Null for the control flow.
  // Null for a builtin function. Else the callee's requirement, and the last in that chain.
  const Requirement* inner;
  const Requirement* innermost;
};

// How a return value, or what a pointer parameter points at on return, comes about.
struct Outcome {
  List<NodeId> parameter_nodes;
  uint8_t source_in = 0;
};

struct Tags {
  // The gravest requirement that reaches each parameter node; at `kUniform`, the call site's. Empty
  // for a scope in which nothing is required.
  std::span<const Requirement*> requirements[kScopeCount];
  Outcome result;
  // By parameter; empty if none points into the function address space. Neighbours that come about
  // in the same way share an outcome.
  std::span<const Outcome*> pointees;
};

// Reports the requirements that cannot be met, and returns what is left to callers. `pointees` is
// empty, or has the node of each parameter's pointee on return.
Tags FindTags(const ast::Function& function, Graph& graph, List<Requirement> requirements,
              NodeId result, List<NodeId> pointees, Arena& arena, Diagnostics& diagnostics);

}  // namespace umber::resolver::uniformity

#endif  // UMBER_SRC_RESOLVER_UNIFORMITY_TAGS_H_

// SPDX-License-Identifier: Apache-2.0
//
// If the fragment stage does not read `out.light`:
//
//   fn shade(n: vec3f) -> f32 { ... }
//   fn main(p: vec4f, n: vec3f) -> Out {        fn main(p: vec4f, n: vec3f) -> Out {
//     let light = shade(n);                =>
//     return Out(p, light);                       return Out(p, 0);
//   }                                           }
//
// It runs after the transforms, so that the code which they add for dead values goes too.

#include "src/pipeline/dead_code.h"

#include <algorithm>

#include "src/pipeline/liveness.h"

namespace umber::pipeline {
namespace {

using ast::AddressSpace;

// Lowered nodes belong to this compilation alone. One that is shared has the same fate everywhere.
template <typename Node>
Node& Edit(const Node& node) {
  return const_cast<Node&>(node);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

template <typename T, typename IsNeeded>
void KeepIf(Vector<T>& items, IsNeeded is_needed) {
  const auto removed = std::ranges::remove_if(items, [&](T item) { return !is_needed(*item); });
  items.Truncate(items.size() - removed.size());
}

void DropStatements(const Liveness& liveness, Arena& arena) {
  const auto drop_if_dead = [&](const ast::Statement*& part) {
    if (part != nullptr && !liveness.IsNeeded(part)) part = nullptr;
  };
  const auto is_needed = [&](const ast::Statement* inner) { return liveness.IsNeeded(inner); };
  for (const ast::Statement* statement : liveness.compounds()) {
    if (const auto* branch = statement->If<ast::IfElse>()) {
      drop_if_dead(Edit(*branch).otherwise);
    } else if (const auto* loop = statement->If<ast::Loop>()) {
      drop_if_dead(Edit(*loop).initializer);
      if (loop->continuing != nullptr && loop->break_if == nullptr &&
          std::ranges::none_of(loop->continuing->statements, is_needed)) {
        Edit(*loop).continuing = nullptr;
      }
    } else if (const auto& block = statement->As<ast::Block>();
               !std::ranges::all_of(block.statements, is_needed)) {
      Vector<const ast::Statement*> kept(arena, block.statements.size());
      for (const ast::Statement* inner : block.statements) {
        if (is_needed(inner)) kept.Push(inner);
      }
      Edit(block).statements = kept.list();
    }
  }
}

void ZeroOperands(const Liveness& liveness, Arena& arena) {
  for (const Liveness::Operand& operand : liveness.operands()) {
    if (liveness.IsNeeded(operand)) continue;
    const ast::Expression& old = **operand.place;
    const ast::Expression header = {.kind = ast::ExpressionKind::kConstant,
                                    .stage = ast::EvaluationStage::kConst,
                                    .span = old.span,
                                    .type = old.type};
    Edit(*operand.place) = arena.New<ast::Constant>(header, ast::ZeroValue(arena, old.type));
  }
}

}  // namespace

void RemoveDeadCode(transform::Lowered& lowered, const transform::Capabilities& capabilities,
                    List<uint32_t> passed, Arena& arena) {
  const bool vertex = lowered.stage == Stage::kVertex;
  const auto is_removable = [&](const ast::Variable& variable) {
    // MSL has built one object from all of these, in order.
    if (variable.space == AddressSpace::kPrivate) {
      return capabilities.language != builtin::Language::kMsl;
    }
    if (variable.io == nullptr || !variable.io->location) return false;
    if (variable.space == AddressSpace::kOutput) {
      return vertex && !std::ranges::binary_search(passed, *variable.io->location);
    }
    // Even unread, such an input makes the stage run for each sample.
    return !vertex && variable.io->sampling != ast::Sampling::kSample;
  };

  Liveness liveness(lowered, arena);
  for (const ast::Variable* variable : lowered.variables) {
    const bool outlives_stage =
        variable->space == AddressSpace::kOutput ||
        (variable->space == AddressSpace::kStorage && CanWrite(variable->access));
    if (outlives_stage && !is_removable(*variable)) liveness.Observe(*variable);
  }
  liveness.Solve();

  DropStatements(liveness, arena);
  ZeroOperands(liveness, arena);
  const auto is_needed = [&](const auto& declaration) { return liveness.IsNeeded(declaration); };
  KeepIf(lowered.functions, is_needed);
  KeepIf(lowered.constants, is_needed);
  KeepIf(lowered.variables, [&](const ast::Variable& variable) {
    return !is_removable(variable) || is_needed(variable);
  });
}

}  // namespace umber::pipeline

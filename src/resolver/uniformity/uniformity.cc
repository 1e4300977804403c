// SPDX-License-Identifier: Apache-2.0
//
// Chooses the functions that need the analysis.
#include "src/resolver/uniformity/uniformity.h"

#include <algorithm>
#include <cstddef>
#include <span>

#include "src/resolver/uniformity/analysis.h"
#include "src/resolver/uniformity/straight.h"

namespace umber::resolver {
namespace {

bool IsCollective(const ast::Declaration* declaration) {
  return declaration->kind == ast::DeclarationKind::kFunction &&
         (declaration->As<ast::Function>().summary.effects & ast::kCollective) != 0;
}

bool MayFail(const ast::Declaration* declaration) {
  return IsCollective(declaration) && !uniformity::IsStraight(declaration->As<ast::Function>());
}

}  // namespace

// Only functions that reach a collective operation can fail, and only their callees matter to them.
void AnalyzeUniformity(const ast::Module& module, List<const ast::Declaration*> ordered,
                       Arena& arena, Diagnostics& diagnostics) {
  if (std::ranges::none_of(ordered, MayFail)) return;
  const std::span<bool> needed = arena.NewArray<bool>(module.declarations.size());
  for (size_t i = ordered.size(); i-- > 0;) {
    const ast::Declaration* declaration = ordered[i];
    if (!needed[declaration->id] && !IsCollective(declaration)) continue;
    needed[declaration->id] = true;
    for (const ast::CallSite& call : declaration->As<ast::Function>().summary.calls)
      needed[call.callee->id] = true;
  }
  uniformity::Analysis analysis(module, arena, diagnostics);
  for (const ast::Declaration* declaration : ordered) {
    if (needed[declaration->id]) analysis.Analyze(declaration->As<ast::Function>());
  }
}

}  // namespace umber::resolver

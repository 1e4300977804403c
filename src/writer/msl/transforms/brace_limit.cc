// SPDX-License-Identifier: Apache-2.0
//
// Metal's compiler takes braces 256 deep. One level of the source can become two, as a loop with a
// `continuing` block does, and so does an `else if` whose condition needs statements. So in deeply
// nested code no `else if` is kept, and what still goes too deep is refused.
//
//   if f() { ... }            var undecided = false;
//   else if g() { ... }  =>   if f() { ... } else { undecided = true; }
//                             if undecided { ... if g() { ... } }

#include <algorithm>
#include <type_traits>

#include "src/ast/parts.h"
#include "src/transform/transform.h"
#include "src/writer/msl/transforms/transforms.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

// One is kept for the namespace of a whole module's file.
constexpr uint32_t kDeepestBraces = 255;
// Source that nests no deeper stays far from that limit.
constexpr uint32_t kShallowBraces = 64;
constexpr uint32_t kLongestChain = 32;

bool NestsDeeply(const transform::Context& context) {
  return std::ranges::any_of(context.reach.functions, [](const ast::ReachedFunction& reached) {
    return reached.function->body->braces > kShallowBraces;
  });
}

class BraceLimit final : public transform::Transform {
 public:
  using Transform::Transform;

  void Finish() override {
    for (const ast::Function* function : context.lowered.functions) Check(*function->body, 0);
  }

 private:
  void Check(const ast::Statement& statement, uint32_t depth) {
    if (statement.kind == ast::StatementKind::kBlock ||
        statement.kind == ast::StatementKind::kSwitch)
      ++depth;
    if (depth > kDeepestBraces) {
      context.diagnostics.Error(statement.span, "unsupported",
                                "in MSL, this needs braces nested more than {} deep",
                                kDeepestBraces);
      context.arena.Abandon(Failure::kReported);
    }
    ForEachPart(statement, [&]<typename Part>(const Part* part) {
      if constexpr (std::is_base_of_v<ast::Statement, Part>) Check(*part, depth);
    });
  }
};

}  // namespace

void AddShortChains(transform::Context& context) {
  text::AddElseIfChainsWith(context, NestsDeeply(context) ? 1 : kLongestChain);
}

void AddBraceLimit(transform::Context& context) {
  if (NestsDeeply(context)) context.arena.New<BraceLimit>(context);
}

}  // namespace umber::writer::msl

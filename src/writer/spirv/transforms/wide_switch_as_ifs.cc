// SPDX-License-Identifier: Apache-2.0
//
// Tests the cases of a `switch` one by one, if as u32 they lie far apart. A `switch` stays around
// them, so that `break` keeps its meaning.
//
//   switch x {                  switch 0u {
//     case -1, 1 { f(); }   =>    default {
//     default { g(); }              if (x == -1) | (x == 1) { f(); break; }
//   }                               g();
//                                 }
//                               }

#include <algorithm>

#include "src/transform/transform.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;
using ast::Op;

class WideSwitchAsIfs final : public transform::Transform {
 public:
  explicit WideSwitchAsIfs(transform::Context& shared) : Transform(shared) { Want({Op::kSwitch}); }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& original = statement.As<ast::Switch>();
    if (!IsWide(original)) return false;
    const Expression* selector = b.Once(original.selector);
    b.Breakable(b.Block([&] {
      const ast::Block* otherwise = nullptr;
      for (const ast::Clause& clause : original.clauses) {
        if (std::ranges::count(clause.selectors, nullptr) != 0) {
          otherwise = clause.body;
          continue;
        }
        b.If(IsAmong(selector, clause.selectors), [&] {
          b.Splice(clause.body->statements);
          b.Break();
        });
      }
      if (otherwise != nullptr) b.Splice(otherwise->statements);
    }));
    return true;
  }

 private:
  static bool IsWide(const ast::Switch& statement) {
    constexpr uint32_t kLeastFaultySpan = 0x7FFFFFFE;
    uint32_t least = UINT32_MAX;
    uint32_t greatest = 0;
    for (const ast::Clause& clause : statement.clauses) {
      for (const Expression* value : clause.selectors) {
        if (value == nullptr) continue;
        const auto bits = static_cast<uint32_t>(ValueOf(value)->lanes[0].bits);
        least = std::min(least, bits);
        greatest = std::max(greatest, bits);
      }
    }
    return greatest > least && greatest - least >= kLeastFaultySpan;
  }

  // By halves, so that thousands of values make no deep expression.
  const Expression* IsAmong(const Expression* selector, ast::Expressions values) {
    if (values.size() == 1) return b.Binary(Op::kEqual, {selector, b.Constant(ValueOf(values[0]))});
    const size_t half = values.size() / 2;
    return b.Binary(
        Op::kOr, {IsAmong(selector, values.first(half)), IsAmong(selector, values.subspan(half))});
  }
};

}  // namespace

void AddWideSwitchAsIfs(transform::Context& context) {
  if (context.Needs(transform::Workaround::kWideSwitchAsIfs)) {
    context.arena.New<WideSwitchAsIfs>(context);
  }
}

}  // namespace umber::writer::spirv

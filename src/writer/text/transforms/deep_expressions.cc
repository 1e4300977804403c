// SPDX-License-Identifier: Apache-2.0
//
// Splits an expression that is too deep for the next compiler. DXC and clang take 256 levels of
// brackets, and WebGL 256 levels of any kind.
//
//   x = f(f(f(f(a))));        =>   let part = f(f(a));
//                                  x = f(f(part));
//
// What is right of `&&` or `||` may count on its left, as an index with no clamp does. So a part of
// it is evaluated only when the whole would be.
//
//   x = c && f(f(f(f(a))));   =>   let reached = c;
//                                  var part = false;
//                                  if reached { part = f(f(a)); }
//                                  x = c && f(f(part));

#include <algorithm>
#include <span>
#include <type_traits>

#include "src/ast/parts.h"
#include "src/transform/transform.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer::text {
namespace {

using ast::Expression;
using ast::Op;

// Lowering makes an expression at most about this many times as deep.
constexpr uint32_t kGrowth = 4;

class DeepExpressions final : public transform::Transform {
 public:
  DeepExpressions(transform::Context& shared, uint32_t limit) : Transform(shared), limit_(limit) {
    Want({Op::kDeclare, Op::kStore, Op::kEvaluate, Op::kIf, Op::kSwitch, Op::kLoop, Op::kReturn});
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    if (const auto* loop = statement.If<ast::Loop>()) return RewriteLoop(*loop);
    if (!HasDeepPart(statement)) return false;
    if (const auto* declare = statement.If<ast::Declare>()) {
      b.Redeclare(*declare->variable, Shallow(declare->variable->initializer));
    } else if (const auto* store = statement.If<ast::Assign>()) {
      b.Store({Shallow(store->target), Shallow(store->value)});
    } else if (const auto* evaluate = statement.If<ast::Evaluate>()) {
      b.Evaluate(Shallow(evaluate->call));
    } else if (const auto* branch = statement.If<ast::IfElse>()) {
      b.If(Shallow(branch->condition), branch->body, branch->otherwise);
    } else if (const auto* choice = statement.If<ast::Switch>()) {
      b.Switch(Shallow(choice->selector), choice->clauses);
    } else {
      b.Return(Shallow(statement.As<ast::Return>().value));
    }
    return true;
  }

 private:
  // The right of a `&&` or `||`, which is evaluated if `left` says so and `outer` is too.
  struct Guard {
    Guard* outer;
    Op op;
    const Expression* left;
    const Expression* reached = nullptr;  // Declared when a part first needs it.
  };

  struct Measured {
    const Expression* expression;
    uint32_t height;
  };

  static bool IsDeeperThan(const Expression* expression, uint32_t height) {
    bool deeper = height == 0;
    ForEachChild(*expression, [&](const Expression* operand) {
      deeper = deeper || IsDeeperThan(operand, height - 1);
    });
    return deeper;
  }

  bool HasDeepPart(const ast::Statement& statement) const {
    bool deep = false;
    ForEachPart(statement, [&]<typename Part>(const Part* part) {
      if constexpr (std::is_same_v<Part, Expression>) deep = deep || IsDeeperThan(part, limit_);
    });
    return deep;
  }

  // The parts of a condition must be evaluated on each iteration, so it moves into the body.
  bool RewriteLoop(ast::Loop loop) {
    if (loop.condition == nullptr || !IsDeeperThan(loop.condition, limit_)) return false;
    loop.body = b.Block([&] {
      b.If(b.Unary(Op::kNot, Shallow(loop.condition)), [&] { b.Break(); });
      b.Splice(loop.body->statements);
    });
    loop.condition = nullptr;
    b.Loop(loop);
    return true;
  }

  const Expression* Shallow(const Expression* root) { return Split(root, nullptr).expression; }

  // A copy of `expression` whose operands are below the limit. It has been through the chain.
  Measured Split(const Expression* expression, Guard* guard) {
    uint32_t height = 0;
    const auto shorten = [&](const Expression*& operand, Guard* its_guard) {
      Measured part = Split(operand, its_guard);
      if (part.height >= limit_ && !operand->IsPlace()) {
        part = {SetAside(part.expression, its_guard), 2};
      }
      operand = part.expression;
      height = std::max(height, part.height);
    };
    const auto each = [&](const Expression*& operand) { shorten(operand, guard); };

    if (const auto* unary = expression->If<ast::Unary>()) {
      each(CopyOf(*unary, expression).operand);
    } else if (const auto* binary = expression->If<ast::Binary>()) {
      ast::Binary& copy = CopyOf(*binary, expression);
      each(copy.left);
      Guard inner = {guard, copy.op, copy.left};
      shorten(copy.right, copy.op == Op::kLogicalAnd || copy.op == Op::kLogicalOr ? &inner : guard);
    } else if (const auto* index = expression->If<ast::Index>()) {
      ast::Index& copy = CopyOf(*index, expression);
      each(copy.object);
      each(copy.index);
    } else if (const auto* member = expression->If<ast::Member>()) {
      each(CopyOf(*member, expression).object);
    } else if (const auto* call = expression->If<ast::Call>()) {
      const std::span<const Expression*> arguments = context.arena.Copy(call->arguments);
      std::ranges::for_each(arguments, each);
      CopyOf(*call, expression).arguments = arguments;
      // A later transform may keep track of every call, to add to its arguments.
      if (call->op == Op::kCall) expression = b.Keep(*expression);
    } else if (const auto* texture = expression->If<ast::TextureCall>()) {
      ForEachOperand(CopyOf(*texture, expression).operands, each);
    }
    return {expression, height + 1};
  }

  template <typename Node>
  Node& CopyOf(const Node& node, const Expression*& replaced) {
    Node* copy = context.arena.New<Node>(node);
    replaced = copy;
    return *copy;
  }

  const Expression* SetAside(const Expression* value, Guard* guard) {
    if (guard == nullptr) return b.Let("part", value);
    const Expression* reached = Reached(*guard);
    const Expression* part = b.Var("part", value->type, b.Zero(value->type));
    b.If(reached, [&] { b.Store({part, value}); });
    return b.Load(part);
  }

  const Expression* Reached(Guard& guard) {
    if (guard.reached != nullptr) return guard.reached;
    const Expression* test =
        guard.op == Op::kLogicalAnd ? guard.left : b.Unary(Op::kNot, guard.left);
    if (guard.outer != nullptr) test = b.Binary(Op::kLogicalAnd, {Reached(*guard.outer), test});
    return guard.reached = b.Let("reached", test);
  }

  uint32_t limit_;
};

// Whether an expression in this statement of the source is as high as `height`.
bool ReachesHeight(const ast::Statement& statement, uint32_t height) {
  bool reaches = false;
  ForEachPart(statement, [&]<typename Part>(const Part* part) {
    if constexpr (std::is_same_v<Part, Expression>) {
      reaches |= part->height >= height;
    } else {
      reaches |= ReachesHeight(*part, height);
    }
  });
  return reaches;
}

}  // namespace

void AddDeepExpressionsWith(transform::Context& context, uint32_t limit) {
  if (context.lowered.source.tallest_expression < limit / kGrowth) return;
  if (std::ranges::any_of(context.reach.functions, [&](const ast::ReachedFunction& reached) {
        return ReachesHeight(*reached.function->body, limit / kGrowth);
      })) {
    context.arena.New<DeepExpressions>(context, limit);
  }
}

}  // namespace umber::writer::text

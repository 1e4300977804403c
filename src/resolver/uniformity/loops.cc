// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/uniformity/loops.h"

#include "src/ast/parts.h"

namespace umber::resolver::uniformity {

List<uint32_t> LoopWrites::Of(const ast::Loop& loop) {
  // The walk passes over loops that cannot be reached.
  while (next_loop_ < loops_.size() && loops_[next_loop_].loop != &loop) ++next_loop_;
  if (next_loop_ == loops_.size()) {
    locals_.Clear();
    loops_.Clear();
    next_loop_ = 0;
    ScanLoop(loop);
  }
  const ScannedLoop& scanned = loops_[next_loop_];
  return locals_.list().subspan(scanned.begin, scanned.end - scanned.begin);
}

void LoopWrites::ScanLoop(const ast::Loop& loop) {
  const size_t index = loops_.size();
  loops_.Push({&loop, locals_.size(), 0});
  Scan(loop.condition);
  Scan(loop.body);
  Scan(loop.continuing);
  Scan(loop.break_if);
  loops_[index].end = locals_.size();
}

void LoopWrites::Scan(const ast::Statement* statement) {
  if (statement == nullptr) return;
  if (const auto* loop = statement->If<ast::Loop>()) {
    Scan(loop->initializer);
    return ScanLoop(*loop);
  }
  if (const auto* assign = statement->If<ast::Assign>()) {
    if (assign->target != nullptr) AddWrite(assign->target);
  } else if (const auto* declare = statement->If<ast::Declare>()) {
    const ast::Variable& variable = *declare->variable;
    if (variable.kind == ast::DeclarationKind::kVar) {
      views_[variable.id].local = variable.id;
    } else if (IsFunctionPointer(variable.type)) {
      views_[variable.id].local = LocalOf(variable.initializer);
    }
  }
  ast::ForEachPart(*statement, [this](const auto* part) { Scan(part); });
}

void LoopWrites::Scan(const ast::Expression* expression) {
  if (expression == nullptr || !calls_take_pointers_) return;
  ast::ForEachChild(*expression, [&](const ast::Expression* child) {
    if (expression->op == ast::Op::kCall && IsFunctionPointer(child->type)) AddWrite(child);
    Scan(child);
  });
}

void LoopWrites::AddWrite(const ast::Expression* view) {
  if (const uint32_t local = LocalOf(view); local != kNotLocal) locals_.Push(local);
}

uint32_t LoopWrites::LocalOf(const ast::Expression* view) const {
  for (;;) {
    switch (view->kind) {
      case ast::ExpressionKind::kUnary: view = view->As<ast::Unary>().operand; break;
      case ast::ExpressionKind::kIndex: view = view->As<ast::Index>().object; break;
      case ast::ExpressionKind::kMember: view = view->As<ast::Member>().object; break;
      case ast::ExpressionKind::kIdentifier: {
        const ast::Declaration& named = *view->As<ast::Identifier>().declaration;
        return named.module_scope ? kNotLocal : views_[named.id].local;
      }
      default: return kNotLocal;  // A buffer view.
    }
  }
}

}  // namespace umber::resolver::uniformity

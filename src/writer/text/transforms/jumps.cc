// SPDX-License-Identifier: Apache-2.0

#include "src/writer/text/transforms/jumps.h"

namespace umber::writer::text {
namespace {

struct JumpReplacer {
  void Emit(const ast::Statement& statement) const {
    if ((statement.behaviors & behaviors) == 0) return b.Splice(&statement);
    if (const auto* block = statement.If<ast::Block>()) return b.Splice(Rebuild(*block));
    if (const auto* branch = statement.If<ast::IfElse>()) return EmitIf(*branch);
    b.set_span(statement.span);
    replace(statement);
  }

  const ast::Block* Rebuild(const ast::Block& block) const {
    if ((block.behaviors & behaviors) == 0) return &block;
    return b.Block([&] {
      for (const ast::Statement* statement : block.statements) Emit(*statement);
      b.set_span(block.span);
    });
  }

  void EmitIf(const ast::IfElse& branch) const {
    const ast::Block* body = Rebuild(*branch.body);
    const ast::Statement* otherwise = branch.otherwise;
    if (otherwise != nullptr) {
      // A block stays a block and `else if` an `if`, unless a later transform adds to it.
      const ast::Block* rebuilt = b.Block([&] { Emit(*otherwise); });
      const ast::Statements parts = rebuilt->statements;
      otherwise = parts.size() == 1 && parts[0]->kind == otherwise->kind ? parts[0] : rebuilt;
    }
    b.set_span(branch.span);
    b.If(branch.condition, body, otherwise);
  }

  transform::Builder& b;
  uint8_t behaviors;
  absl::FunctionRef<void(const ast::Statement&)> replace;
};

}  // namespace

void ReplaceJumps(transform::Builder& b, ast::Statements statements, uint8_t behaviors,
                  absl::FunctionRef<void(const ast::Statement&)> replace) {
  const Span span = b.span();
  const JumpReplacer replacer = {b, behaviors, replace};
  for (const ast::Statement* statement : statements) replacer.Emit(*statement);
  b.set_span(span);
}

void RunOnce(transform::Builder& b, const ast::Block* body) {
  ast::Loop loop = {};
  loop.termination = ast::Termination::kFinite;
  loop.body = body;
  loop.break_if = b.Bool(true);
  b.Loop(loop);
}

}  // namespace umber::writer::text

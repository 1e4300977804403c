// SPDX-License-Identifier: Apache-2.0
//
// Statements, as structured control flow.
#include <utility>

#include "src/base/inlining.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {
namespace {

bool IsJustBreak(const ast::Block& block) {
  return block.statements.size() == 1 && block.statements[0]->kind == ast::StatementKind::kBreak;
}

}  // namespace

// For statements that some path goes around.
void ModuleWriter::Scope(ast::Statements statements) {
  const size_t mark = loaded_.size();
  Statements(statements);
  loaded_.Truncate(mark);
}

void ModuleWriter::Statements(ast::Statements statements) {
  for (const ast::Statement* statement : statements) {
    if (block_ == 0) return;
    Statement(*statement);
  }
}

UMBER_INLINE void ModuleWriter::Statement(const ast::Statement& statement) {
  using enum ast::StatementKind;
  if (lines_ != nullptr && statement.kind != kBlock) [[unlikely]] {
    Line(statement.span);
  }
  switch (statement.kind) {
    case kBlock: return Block(statement.As<ast::Block>());
    case kDeclare: {
      const ast::Variable& variable = *statement.As<ast::Declare>().variable;
      const bool is_value = variable.kind != ast::DeclarationKind::kVar;
      return is_value ? DeclareValue(variable) : DeclareVariable(variable);
    }
    case kAssign:
      return Store(statement.As<ast::Assign>().target, statement.As<ast::Assign>().value);
    case kEvaluate: Value(statement.As<ast::Evaluate>().call); return;
    case kIf: return If(statement.As<ast::IfElse>());
    case kSwitch: return Switch(statement.As<ast::Switch>());
    case kLoop: return Loop(statement.As<ast::Loop>());
    case kBreak: return Branch(*break_);
    case kContinue: return Branch(*continue_);
    case kReturn:
      if (const ast::Expression* value = statement.As<ast::Return>().value) {
        out_.code.Emit(spv::OpReturnValue, {Value(value)});
      } else {
        out_.code.Emit(spv::OpReturn);
      }
      block_ = 0;
      return;
    case kDiscard: return Discard();
    default: job_.arena.InternalError("a statement that is not lowered");
  }
}

void ModuleWriter::DeclareValue(const ast::Variable& variable) {
  const Id id = Value(variable.initializer);
  variables_[variable.id].id = id;
  if (lines_ != nullptr && !variable.generated) out_.Name(id, variable.name);
}

void ModuleWriter::DeclareVariable(const ast::Variable& variable) {
  const ast::Expression* initializer = variable.initializer;
  const Id value = initializer != nullptr ? Value(initializer) : 0;
  const Id pointer = definitions_.Pointer(variable.type, ast::AddressSpace::kFunction);
  const Id id = variables_[variable.id].id = out_.NewId();
  ++locals_;
  if (!variable.generated) out_.Name(id, variable.name);
  // SPIR-V initializes a variable once for each call, so that will not do in a loop.
  if (value != 0 && initializer->kind == ast::ExpressionKind::kConstant && continue_ == nullptr) {
    out_.heads.Emit(spv::OpVariable, {pointer, id, spv::StorageClassFunction, value});
    return;
  }
  out_.heads.Emit(spv::OpVariable, {pointer, id, spv::StorageClassFunction});
  if (value != 0) out_.code.Emit(spv::OpStore, {id, value});
}

void ModuleWriter::If(const ast::IfElse& statement) {
  const Id condition = Value(statement.condition);
  if (statement.otherwise == nullptr && IsJustBreak(*statement.body)) {
    return BreakIf(condition, true);
  }
  const Id then = out_.NewId();
  const Id otherwise = statement.otherwise != nullptr ? out_.NewId() : 0;
  Target merge = {out_.NewId(), otherwise == 0};
  out_.code.Emit(spv::OpSelectionMerge, {merge.label, spv::SelectionControlMaskNone});
  out_.code.Emit(spv::OpBranchConditional,
                 {condition, then, otherwise != 0 ? otherwise : merge.label});
  Begin(then);
  Block(*statement.body);
  Branch(merge);
  if (otherwise != 0) {
    Begin(otherwise);
    Scope({&statement.otherwise, 1});
    Branch(merge);
  }
  BeginMerge(merge);
}

void ModuleWriter::Switch(const ast::Switch& statement) {
  const Id selector = Value(statement.selector);
  const Id first_label = out_.NewId(static_cast<uint32_t>(statement.clauses.size()));
  Target merge = {out_.NewId()};
  Id label = first_label;
  Id default_label = merge.label;
  for (const ast::Clause& clause : statement.clauses) {
    for (const ast::Expression* value : clause.selectors) {
      if (value == nullptr) {
        default_label = label;
      } else {
        stack_.Push(static_cast<Word>(ast::ValueOf(value)->lanes[0].bits));
        stack_.Push(label);
      }
    }
    ++label;
  }
  merge.reached = default_label == merge.label;
  out_.code.Emit(spv::OpSelectionMerge, {merge.label, spv::SelectionControlMaskNone});
  out_.code.Emit(spv::OpSwitch, {selector, default_label}, stack_.list());
  stack_.Clear();

  Target* const outer_break = std::exchange(break_, &merge);
  label = first_label;
  for (const ast::Clause& clause : statement.clauses) {
    Begin(label++);
    Block(*clause.body);
    Branch(merge);
  }
  break_ = outer_break;
  BeginMerge(merge);
}

void ModuleWriter::Loop(const ast::Loop& loop) {
  if (loop.initializer != nullptr) Statements({&loop.initializer, 1});
  Target header = {out_.NewId()};
  Target continuing = {out_.NewId()};
  Target merge = {out_.NewId()};
  Branch(header);
  Begin(header.label);

  Target* const outer_break = std::exchange(break_, &merge);
  Target* const outer_continue = std::exchange(continue_, &continuing);
  // The header tests the condition itself where it can: a driver's time grows with each block.
  in_loop_header_ = true;
  if (loop.condition != nullptr) BreakIf(Value(loop.condition), false);
  LeaveLoopHeader();
  Block(*loop.body);
  Branch(continuing);

  // Even if it is never reached, this block must be there and lead back to the header.
  Begin(continuing.label);
  const bool was_in_continuing = std::exchange(in_continuing_, true);
  if (continuing.reached && loop.continuing != nullptr) Block(*loop.continuing);
  in_continuing_ = was_in_continuing;
  if (continuing.reached && loop.break_if != nullptr) {
    const size_t mark = loaded_.size();
    out_.code.Emit(spv::OpBranchConditional, {Value(loop.break_if), merge.label, header.label});
    loaded_.Truncate(mark);
    merge.reached = true;
  } else {
    Branch(header);
  }
  break_ = outer_break;
  continue_ = outer_continue;
  BeginMerge(merge);
}

// It must come just before the header's branch.
void ModuleWriter::MergeLoop() {
  out_.code.Emit(spv::OpLoopMerge, {break_->label, continue_->label, spv::LoopControlMaskNone});
  in_loop_header_ = false;
}

// A header can have no merge but its own.
void ModuleWriter::LeaveLoopHeader() {
  if (!in_loop_header_) return;
  const Id next = out_.NewId();
  MergeLoop();
  out_.code.Emit(spv::OpBranch, {next});
  Begin(next);
}

void ModuleWriter::Discard() {
  if (options_.native_discard) {
    out_.Require(spv::CapabilityDemoteToHelperInvocation, "SPV_EXT_demote_to_helper_invocation");
    out_.code.Emit(spv::OpDemoteToHelperInvocation);
  } else {
    out_.code.Emit(spv::OpKill);
    block_ = 0;
  }
}

void ModuleWriter::Begin(Id label) {
  out_.code.Emit(spv::OpLabel, {label});
  block_ = label;
}

void ModuleWriter::BeginMerge(const Target& merge) {
  Begin(merge.label);
  // Within a continue construct, even a block that is never reached must lead to the back edge.
  if (!merge.reached && !in_continuing_) Unreachable();
}

void ModuleWriter::Unreachable() {
  out_.code.Emit(spv::OpUnreachable);
  block_ = 0;
}

void ModuleWriter::Branch(Target& target) {
  if (block_ == 0) return;
  out_.code.Emit(spv::OpBranch, {target.label});
  target.reached = true;
  block_ = 0;
}

// A branch that leaves the construct needs no merge of its own.
void ModuleWriter::BreakIf(Id condition, bool expected) {
  const Id next = out_.NewId();
  const Id exit = break_->label;
  break_->reached = true;
  if (in_loop_header_) MergeLoop();
  out_.code.Emit(spv::OpBranchConditional,
                 {condition, expected ? exit : next, expected ? next : exit});
  Begin(next);
}

}  // namespace umber::writer::spirv
